<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>sort-by-length</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <millrace.version>0.1.0-SNAPSHOT</millrace.version>
  </properties>

  <dependencies>
    <!-- The installation's own jar, so that no repository needs to hold Millrace. -->
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-api</artifactId>
      <version>${millrace.version}</version>
      <scope>system</scope>
      <systemPath>${env.MILLRACE}/libexec/dev.millrace.millrace-api-${millrace.version}.jar</systemPath>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
    </plugins>
  </build>
</project>
