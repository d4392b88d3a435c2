<!-- Quiet by default. To see more: mvn verify -Dlog.zipper=DEBUG -Dlog.libraries=INFO -->
<configuration>
  <contextListener class="ch.qos.logback.classic.jul.LevelChangePropagator"/>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="dev.zipper" level="${log.zipper:-WARN}"/>
  <!-- Logs the fault that LocalStackIT plants. -->
  <logger name="org.apache.kafka.metadata.properties" level="OFF"/>
  <root level="${log.libraries:-ERROR}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
