<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it sets no version but ours. -->
  <groupId>dev.onceward</groupId>
  <artifactId>onceward-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of Onceward's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>shared-schema</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>shared-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>command-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>command-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>command-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>command-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>command-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>pack-orders</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>pack-insurance</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.onceward</groupId>
        <artifactId>embedded-servers</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- So that spotless:apply, run on all modules, knows its plugin here too. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
