package io.paystate.app.settings;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged settings, from any source, are either taken or refused in a short, safe sentence. */
class SettingsFuzzTest {
  private static final long FIRST_SEED = Long.getLong("paystate.seed", 1);
  private static final int CASES = Integer.getInteger("paystate.cases", 1_000);
  private static final String SECRET = "hunter2";

  private static final Map<String, String> SOUND =
      Map.of(
          "http.host",
          "127.0.0.1",
          "auth.tokens.a.secret",
          SECRET + "a",
          "auth.tokens.a.roles",
          "reader",
          "gateways.a.type",
          "toss",
          "gateways.a.secret-key",
          SECRET + "b",
          "kafka.ssl.key.password",
          SECRET + "c");
  private static final List<String> KEYS =
      Stream.of(Setting.values()).map(setting -> setting.key("a")).toList();
  private static final List<String> KAFKA_KEYS = KafkaSettings.keys().sorted().toList();
  private static final List<String> PIECES =
      List.of(
          "",
          "0",
          "1",
          "-1",
          "8080",
          "99999999999999999999",
          "1e9",
          "NaN",
          "0.5",
          "s",
          "ms",
          "30m",
          "999999999d",
          "PT",
          "P999999999999D",
          "true",
          "toss",
          "reader",
          "external",
          "https://",
          "127.0.0.1",
          "[::1]",
          "[",
          ":",
          "=",
          ".",
          ",",
          "-",
          "_",
          " ",
          "\t",
          "\\",
          "\\u12",
          "\0",
          "\"",
          "%s",
          "$1",
          "${x}",
          "~/",
          "İ",
          "결제",
          "\uD83D",
          "x".repeat(3000));

  @Test
  void neverCrashesOrLeaks(@TempDir Path folder) throws IOException {
    int taken = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + CASES; seed++) {
      String replay = "Replay with -Dpaystate.seed=%d -Dpaystate.cases=1".formatted(seed);
      try {
        assertFalse(read(new Random(seed * 0x9E3779B97F4A7C15L), folder).contains(SECRET), replay);
        taken++;
      } catch (BadSettings e) {
        assertFalse(e.getMessage().contains(SECRET), replay);
        assertTrue(e.getMessage().length() < 600, replay);
      } catch (RuntimeException e) {
        fail(replay, e);
      }
    }
    assertTrue(CASES < 100 || (taken > CASES / 50 && taken < CASES / 2), taken + " were taken");
  }

  private static String read(Random random, Path folder) throws IOException {
    Map<String, String> settings = new HashMap<>(SOUND);
    for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
      String key = pick(random, random.nextInt(4) == 0 ? KAFKA_KEYS : KEYS);
      String value = settings.getOrDefault(key, pick(random, PIECES));
      settings.put(random.nextInt(6) == 0 ? damage(random, key) : key, damage(random, value));
    }
    StringBuilder file = new StringBuilder();
    Map<String, String> variables = new HashMap<>();
    List<String> assignments = new ArrayList<>();
    settings.forEach(
        (key, value) -> {
          switch (random.nextInt(3)) {
            // The blank line ends a value that damage has left with a backslash.
            case 0 -> file.append(key).append('=').append(value).append("\n\n");
            case 1 -> variables.put(Environment.variable(key), value);
            default -> assignments.add(key + "=" + value);
          }
        });
    Path path = Files.write(folder.resolve("f"), file.toString().getBytes(StandardCharsets.UTF_8));
    return Settings.of(Sources.read(List.of(path), variables, assignments)).toString();
  }

  private static String damage(Random random, String text) {
    int at = random.nextInt(text.length() + 1);
    return switch (random.nextInt(3)) {
      case 0 -> text;
      case 1 -> text.substring(0, at);
      default -> text.substring(0, at) + pick(random, PIECES) + text.substring(at);
    };
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
