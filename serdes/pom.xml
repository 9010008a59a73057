<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paystate</groupId>
    <artifactId>paystate-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>paystate-serdes</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.paystate</groupId>
      <artifactId>paystate-domain</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>3.25.8</version>
    </dependency>
    <dependency>
      <groupId>com.ethlo.time</groupId>
      <artifactId>itu</artifactId>
      <version>1.14.0</version>
    </dependency>
  </dependencies>
</project>
