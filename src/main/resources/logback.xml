<!-- Short commands and the demo say what matters in their own words, so they log nothing unless asked to. -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger: %msg%n</pattern>
    </encoder>
  </appender>

  <root level="${zipper.log:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
