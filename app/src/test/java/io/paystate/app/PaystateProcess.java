package io.paystate.app;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The launcher as a real process, with what it printed. Closing it kills it. */
public final class PaystateProcess implements AutoCloseable {
  public static final Path ROOT = Path.of(System.getProperty("paystate.root"));
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final Path output;

  private PaystateProcess(Process process, Path output) {
    this.process = process;
    this.output = output;
  }

  /** Starts this checkout's {@code bin/paystate} in a folder, on the jars that Maven just built. */
  public static PaystateProcess start(Path folder, String... arguments) {
    return start(ROOT.resolve("bin/paystate"), folder, Map.of(), arguments);
  }

  public static PaystateProcess start(
      Path launcher, Path folder, Map<String, String> environment, String... arguments) {
    try {
      Path output = Files.createTempFile(folder, "output", ".log");
      var builder = new ProcessBuilder(launcher.toString());
      builder.command().addAll(List.of(arguments));
      builder.environment().keySet().removeIf(name -> name.startsWith("PAYSTATE_"));
      builder.environment().put("SKIP_BUILD", "1");
      // A killed JVM leaves its unpacked native libraries behind. Short lives need no C2.
      builder.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=. -XX:TieredStopAtLevel=1");
      builder.environment().putAll(environment);
      builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(output.toFile());
      return new PaystateProcess(builder.start(), output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts {@code dev} on free ports with its data in the folder, and waits until it is ready. */
  public static PaystateProcess dev(Path folder, String... more) {
    List<String> arguments = new ArrayList<>(List.of("dev", "--port=0", "--kafka-port=0"));
    arguments.addAll(List.of(more));
    return start(folder, arguments.toArray(String[]::new)).awaitReady();
  }

  public PaystateProcess awaitReady() {
    try {
      await().atMost(PATIENCE).until(() -> isReady() || !process.isAlive());
    } finally {
      if (!isReady()) {
        close();
      }
      assertTrue(isReady(), this::output);
    }
    return this;
  }

  /** The address that it said it is ready at. */
  public String url() {
    return printed("(?:Console and API +|ready at )(https?://[\\w.:]+)");
  }

  public TestApi api() {
    return new TestApi(url());
  }

  /** The address of the broker that {@code dev} runs. */
  public String kafka() {
    return printed("Kafka +([\\d.]+:\\d+)");
  }

  /** Standard output and standard error so far. */
  public String output() {
    try {
      return new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  public int awaitExit() {
    await().atMost(PATIENCE).until(() -> !process.isAlive());
    return process.exitValue();
  }

  /** Sends SIGTERM and returns the exit code. */
  public int stop() {
    process.destroy();
    return awaitExit();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly();
    awaitExit();
  }

  private boolean isReady() {
    return output().contains("Paystate is ready");
  }

  private String printed(String regex) {
    MatchResult match =
        Pattern.compile(regex)
            .matcher(output())
            .results()
            .findFirst()
            .orElseThrow(() -> new AssertionError("No " + regex + " in: " + output()));
    return match.group(1);
  }
}
