<configuration>
  <!-- The commands speak for themselves. The servers' logs are in the stack's folder. -->
  <root level="off"/>
</configuration>
