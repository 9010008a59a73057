package io.paystate.app.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
  @TempDir Path folder;

  @Test
  void setWinsOverVariablesWhichWinOverLaterAndThenEarlierFiles() throws IOException {
    var first = file("threads=1\nstandbys=1\nhttp.port=1\ntopics.partitions=1");
    var second = file("standbys=2\nhttp.port=2\ntopics.partitions=2");
    var variables = Map.of("PAYSTATE_HTTP_PORT", "3", "PAYSTATE_TOPICS_PARTITIONS", "3");

    var values = Sources.read(List.of(first, second), variables, List.of("topics.partitions=4"));

    assertEquals(
        Map.of("threads", "1", "standbys", "2", "http.port", "3", "topics.partitions", "4"),
        values);
  }

  @Test
  void readsAFileAsAWindowsEditorSavesIt() throws IOException {
    var file = file("\uFEFFthreads = 2  \r\n# note\r\n\r\n  state-dir: /결제\r\nthreads=2  \r\n");

    assertEquals(Map.of("threads", "2", "state-dir", "/결제"), read(file));
  }

  @ParameterizedTest
  @EnumSource
  void everySettingCanBeAVariable(Setting setting) {
    String key = setting.key("toss-kr-2");

    var values = Sources.read(List.of(), Map.of(Environment.variable(key), "x"), List.of());

    assertEquals(Map.of(key, "x"), values);
  }

  @Test
  void aKafkaVariableHasDotsForItsUnderscores() {
    var values = Sources.read(List.of(), Map.of("PAYSTATE_KAFKA_SASL_JAAS_CONFIG", "x"), List.of());

    assertEquals(Map.of("kafka.sasl.jaas.config", "x"), values);
  }

  @Test
  void passesOverVariablesThatAreNotSettings() {
    var variables =
        Map.of(
            "PAYSTATE_PORT", "tcp://10.0.0.7:8080",
            "PAYSTATE_HTTP_PORT", "tcp://10.0.0.8:80",
            "PAYSTATE_SERVICE_HOST", "10.0.0.7",
            "PAYSTATE_SERVICE_PORT_HTTP", "8080",
            "PAYSTATE_KAFKA_SERVICE_PORT", "9092",
            "PAYSTATE_PORT_8080_TCP_ADDR", "10.0.0.7",
            "PAYSTATE_URL", "http://127.0.0.1:8080",
            "PAYSTATE_TOKEN", "secret",
            "HOME", "/home/paystate");

    assertEquals(Map.of(), Sources.read(List.of(), variables, List.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "deadlines.await_after, deadlines.await-after",
    "topic.prefix, topics.prefix",
    "HTTP.PORT, http.port",
    "bootstrap.servers, kafka.bootstrap.servers",
    "kafka.bootstrap.server, kafka.bootstrap.servers",
    "gateways.toss.secretKey, gateways.toss.secret-key",
    "auth.token.shop.role, auth.tokens.shop.roles"
  })
  void suggestsTheNearestKey(String typed, String meant) {
    var error =
        assertThrows(
            BadSettings.class, () -> Sources.read(List.of(), Map.of(), List.of(typed + "=1")));

    assertEquals(
        "Unknown setting %s in --set. Did you mean %s?".formatted(typed, meant),
        error.getMessage());
  }

  @Test
  void suggestsAVariableForAVariable() {
    var error =
        assertThrows(
            BadSettings.class,
            () -> Sources.read(List.of(), Map.of("PAYSTATE_PORT", "9000"), List.of()));

    assertEquals(
        "Unknown setting PAYSTATE_PORT in the environment. Did you mean PAYSTATE_HTTP_PORT?",
        error.getMessage());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gateways.toss.secret-key=\nlive_sk_hunter2",
        "gateways.toss.secret-key=\nhunter2hunter2hunter2hunter2==",
        "gateways.toss.secret-key=hunter2\ngateways.toss.secret-key=hunter22",
        "gateways.toss.secretkey=hunter2",
        "kafka.sasl.jaas.config=Module required\n  password=\"hunter2\";",
        "kafka.ssl.keystore.key=-----BEGIN\nMIIE+hunter2/x=="
      })
  void neverQuotesWhatMayBeASecret(String text) throws IOException {
    var file = file(text);

    var error = assertThrows(BadSettings.class, () -> read(file));

    assertFalse(error.getMessage().contains("hunter2"), error.getMessage());
  }

  @Test
  void saysWhatIsWrongWithAFile() throws IOException {
    var utf16 = Files.writeString(folder.resolve("wide"), "threads=1", StandardCharsets.UTF_16);

    assertRefused(folder.resolve("absent"), "There is no settings file");
    assertRefused(folder, "Cannot read");
    assertRefused(utf16, "is not UTF-8");
    assertRefused(file("#".repeat((1 << 20) + 1)), "over 1 MiB");
    assertRefused(file("state-dir=C:\\users"), "broken escape");
    assertRefused(file("threads=1\nthreads=2"), "gives threads two different values");
    assertRefused(file("http:\n  port: 8080"), "not of the form key=value");
    assertRefused(file("auth.tokens.My_Shop.secret=x"), "lower-case letters, digits and dashes");
  }

  private static void assertRefused(Path file, String words) {
    String message = assertThrows(BadSettings.class, () -> read(file)).getMessage();
    assertTrue(message.contains(words) && message.contains(file.toString()), message);
  }

  private static Map<String, String> read(Path file) {
    return Sources.read(List.of(file), Map.of(), List.of());
  }

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "settings", ".properties"), text);
  }
}
