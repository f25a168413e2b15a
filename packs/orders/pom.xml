<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.onceward</groupId>
    <artifactId>onceward</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>pack-orders</artifactId>
  <description>The create-order command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.onceward</groupId>
      <artifactId>core-handler</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.uuid</groupId>
      <artifactId>java-uuid-generator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-web</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.onceward</groupId>
      <artifactId>command-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
