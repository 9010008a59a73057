<configuration>
  <!-- Standard output is for a command's result, so the log goes to standard error. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="io.paystate.app.RepeatFilter"/>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="io.paystate" level="INFO"/>

  <!-- These two warn at every normal start, of nothing that a user can change. -->
  <logger name="org.apache.kafka.streams.StreamsConfig" level="ERROR"/>
  <logger name="org.apache.kafka.controller" level="ERROR"/>

  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
