<!-- The log of "local": what Zipper does goes to the terminal; that and the embedded services' warnings go to a file. -->
<configuration>
  <!-- A folder that cannot be written to gets a message of Zipper's own. -->
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{HH:mm:ss} %-5level %msg%n%ex{0}</pattern>
    </encoder>
  </appender>

  <appender name="library-errors" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>ERROR</level>
    </filter>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{HH:mm:ss} %-5level %logger{0}: %.-300msg%n%nopex</pattern>
    </encoder>
  </appender>

  <appender name="file" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${zipper.log.file}</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.FixedWindowRollingPolicy">
      <fileNamePattern>${zipper.log.file}.%i</fileNamePattern>
      <maxIndex>3</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy">
      <maxFileSize>20MB</maxFileSize>
    </triggeringPolicy>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level [%thread] %logger: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.zipper" level="${zipper.log:-INFO}" additivity="false">
    <appender-ref ref="stderr"/>
    <appender-ref ref="file"/>
  </logger>

  <root level="${zipper.log:-WARN}">
    <appender-ref ref="library-errors"/>
    <appender-ref ref="file"/>
  </root>
</configuration>
