<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paystate</groupId>
    <artifactId>paystate-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>paystate-app</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.paystate</groupId>
      <artifactId>paystate-http</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
  </dependencies>
</project>
