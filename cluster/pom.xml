<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>millrace-cluster</artifactId>
  <description>What makes several nodes one cluster, on Apache Kafka.</description>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-processors-kafka</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-sandbox</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
