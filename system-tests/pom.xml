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
      <groupId>dev.onceward</groupId>
      <artifactId>pack-insurance</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-postgresql</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests run the services' jars, so they wait for verify. -->
          <skipTests>true</skipTests>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- They spend most of their time waiting for other processes. -->
          <forkCount>2</forkCount>
          <includes>
            <include>**/*Test.java</include>
          </includes>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.util.concurrent.ForkJoinPool.common.parallelism=2</argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <onceward.checkout>${project.basedir}/..</onceward.checkout>
            <onceward.test.containers>${containers}</onceward.test.containers>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>containers</id>
      <properties>
        <containers>true</containers>
      </properties>
    </profile>
  </profiles>
</project>
