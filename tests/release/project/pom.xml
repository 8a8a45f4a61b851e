<?xml version="1.0" encoding="UTF-8"?>
<!-- A stranger's project. InstallTest copies it out of the checkout and sets the two ferroblas properties. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId>
  <artifactId>breeze-user</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <repositories>
    <repository>
      <id>ferroblas</id>
      <url>${ferroblas.repository}</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.scalanlp</groupId>
      <artifactId>breeze_2.13</artifactId>
      <version>2.1.0</version>
    </dependency>
    <dependency>
      <groupId>dev.ferroblas</groupId>
      <artifactId>ferroblas</artifactId>
      <version>${ferroblas.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
