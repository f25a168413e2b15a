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

  <properties>
    <!-- It is no library. -->
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <!-- These need more than a JDK. -Pinstalled runs them. -->
    <excludedGroups>installed</excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.onceward</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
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
      <!-- Only so that its jar is built first. -->
      <groupId>dev.onceward</groupId>
      <artifactId>console</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Only so that its jar is built first. -->
      <groupId>dev.onceward</groupId>
      <artifactId>gateway</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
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
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-jpa</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-flyway</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>3.0.9</version>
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
          <!-- Failsafe does not heed -DskipTests by itself. -->
          <skipITs>${skipTests}</skipITs>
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
    <profile>
      <id>installed</id>
      <properties>
        <groups>installed</groups>
        <excludedGroups/>
      </properties>
    </profile>
  </profiles>
</project>
