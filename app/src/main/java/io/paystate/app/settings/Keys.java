package io.paystate.app.settings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Tells a real key from a mistyped one. */
final class Keys {
  /** Only what an environment variable can spell too. */
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,63}");

  /** Anything else may be a stray piece of a secret, so it is never shown. */
  private static final Pattern LOOKS_LIKE_A_KEY = Pattern.compile("[A-Za-z][\\w.@ -]{0,159}");

  private Keys() {}

  /**
   * Refuses a key that names no setting.
   *
   * @param spelling turns a key into the form in which its source writes it
   */
  static void require(String key, String value, String source, UnaryOperator<String> spelling) {
    if (KafkaSettings.isKnown(key)) {
      return;
    }
    for (Setting setting : Setting.values()) {
      String name = setting.nameIn(key);
      if (name != null) {
        if (!name.isEmpty() && !NAME.matcher(name).matches()) {
          throw new BadSettings(
              "The NAME of %s in %s must be 1 to 64 lower-case letters, digits and dashes."
                  .formatted(spelling.apply(setting.key()), source));
        }
        return;
      }
    }
    boolean bareWord = value.matches("=*") && !key.contains(".");
    if (bareWord || !LOOKS_LIKE_A_KEY.matcher(key).matches()) {
      throw new BadSettings(
          "Something in %s is not of the form key=value, as in http.port=8080.".formatted(source));
    }
    throw new BadSettings(
        "Unknown setting %s in %s. Did you mean %s?"
            .formatted(spelling.apply(key), source, spelling.apply(nearest(key))));
  }

  private static String nearest(String typed) {
    String key = typed.toLowerCase(Locale.ROOT);
    List<String> words = List.of(key.split("\\.", -1));
    Stream<String> own =
        Arrays.stream(Setting.values()).flatMap(setting -> withNames(setting, words));
    // A key that only lacks its start, such as bootstrap.servers, is nearer than any typo.
    return Stream.concat(own, KafkaSettings.keys())
        .min(
            Comparator.comparing((String known) -> !known.endsWith("." + key))
                .thenComparing(known -> LevenshteinDistance.getDefaultInstance().apply(key, known)))
        .orElseThrow();
  }

  /** The setting's key, with the word that the user wrote where its name goes. */
  private static Stream<String> withNames(Setting setting, List<String> words) {
    int place = List.of(setting.key().split("\\.", -1)).indexOf(Setting.NAME);
    return place < 0 || place >= words.size()
        ? Stream.of(setting.key())
        : Stream.of(setting.key(), setting.key(words.get(place)));
  }
}
