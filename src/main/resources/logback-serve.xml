<!-- The log of "serve": what Zipper does, and the warnings of its libraries. -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.zipper" level="${zipper.log:-INFO}"/>
  <!-- It warns once a task whenever there is no second processor to hold a standby. -->
  <logger name="org.apache.kafka.streams.processor.internals.assignment.DefaultStandbyTaskAssignor" level="ERROR"/>

  <root level="${zipper.log:-WARN}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
