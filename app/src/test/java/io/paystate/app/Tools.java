package io.paystate.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Programs outside the JDK that some tests use. */
public final class Tools {
  private Tools() {}

  /** Skips the test without the program, or fails it under {@code -Dpaystate.requireTools}. */
  public static void require(String program) {
    boolean installed =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    assertTrue(installed || !Boolean.getBoolean("paystate.requireTools"), "Install " + program);
    assumeTrue(installed, program + " is not installed");
  }

  /** A new PKCS 12 file with a key, and a certificate for 127.0.0.1 that the key has signed. */
  public static Path keystore(Path folder, String password)
      throws IOException, InterruptedException {
    Path keystore = folder.resolve("keystore.p12");
    run(
        "",
        Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=test",
        "-ext",
        "san=ip:127.0.0.1",
        "-keystore",
        keystore.toString(),
        "-storepass",
        password);
    return keystore;
  }

  /** Runs a program to its end, which must be a success, and returns its standard output. */
  public static String run(String input, String... command)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("paystate", ".out");
    Path err = Files.createTempFile("paystate", ".err");
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      try (var in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      assertTrue(process.waitFor(90, TimeUnit.SECONDS), command[0] + " did not end");
      assertEquals(0, process.exitValue(), Files.readString(out) + Files.readString(err));
      return Files.readString(out);
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }
}
