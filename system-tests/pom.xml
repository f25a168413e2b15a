<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.onceward</groupId>
    <artifactId>onceward</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>system-tests</artifactId>
  <description>Real processes over real sockets, with faults.</description>

  <dependencies>
    <dependency>
      <groupId>dev.onceward</groupId>
      <artifactId>cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.onceward</groupId>
      <artifactId>command-api</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.onceward</groupId>
      <artifactId>command-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.onceward</groupId>
      <artifactId>pack-orders</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
