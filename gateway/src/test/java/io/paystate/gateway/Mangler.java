package io.paystate.gateway;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages JSON that is written with single quotes: by whole values mostly, else by characters. */
final class Mangler {
  private static final Pattern VALUE = Pattern.compile("(?<=:)('[^']*'|\\d+|null)");
  private static final List<String> ODD =
      List.of(
          "null",
          "''",
          "0",
          "-1",
          "0.5",
          "1e999999999",
          "1e-999999999",
          "9007199254740993",
          "[]",
          "{}",
          "true",
          "'\\ud800'",
          "'XAU'",
          "'\\n'",
          "'+99999-01-01T00:00:00Z'",
          "'DONE'",
          "'succeeded'",
          "'" + "x".repeat(300) + "'",
          "[".repeat(300) + "]".repeat(300));

  private Mangler() {}

  static String mangle(String json, Random random) {
    if (random.nextInt(4) == 0) {
      int at = random.nextInt(json.length());
      String rest = random.nextBoolean() ? "" : (char) random.nextInt(128) + json.substring(at + 1);
      return json.substring(0, at) + rest;
    }
    List<MatchResult> values = VALUE.matcher(json).results().toList();
    MatchResult value = values.get(random.nextInt(values.size()));
    return json.substring(0, value.start())
        + ODD.get(random.nextInt(ODD.size()))
        + json.substring(value.end());
  }
}
