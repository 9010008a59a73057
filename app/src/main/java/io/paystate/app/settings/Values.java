package io.paystate.app.settings;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** The text of each setting, turned into values by the functions of {@link Parsers}. */
final class Values {
  private final Map<String, String> text;
  private final Function<Setting, String> keys;

  Values(Map<String, String> text) {
    this(text, Setting::key);
  }

  private Values(Map<String, String> text, Function<Setting, String> keys) {
    this.text = text;
    this.keys = keys;
  }

  /** The view in which a shared setting means one gateway's override of it. */
  Values ofGateway(String gateway) {
    return new Values(text, setting -> "gateways." + gateway + "." + setting.key());
  }

  /** The view in which NAME means one token or gateway. */
  Values named(String chosen) {
    return new Values(text, setting -> setting.key(chosen));
  }

  /** The names that are in use under a start such as {@code "gateways."}. */
  SortedSet<String> namesUnder(String start) {
    SortedSet<String> names = new TreeSet<>();
    for (String key : text.keySet()) {
      if (key.startsWith(start)) {
        names.add(key.substring(start.length(), key.indexOf('.', start.length())));
      }
    }
    return names;
  }

  String key(Setting setting) {
    return keys.apply(setting);
  }

  boolean hasAny(Setting... settings) {
    return Arrays.stream(settings).anyMatch(setting -> text.containsKey(key(setting)));
  }

  <T> T get(Setting setting, Function<String, T> parser) {
    return find(setting, parser).orElseThrow(() -> new BadSettings(key(setting) + " is missing."));
  }

  <T> Optional<T> find(Setting setting, Function<String, T> parser) {
    String value = text.containsKey(key(setting)) ? text.get(key(setting)) : setting.byDefault();
    if (value == null) {
      return Optional.empty();
    }
    // Most often a shell variable that was never set, which must not pass for "use the default".
    if (value.isEmpty()) {
      throw new BadSettings(key(setting) + " is empty. Give it a value or leave it out.");
    }
    try {
      return Optional.of(parser.apply(value));
    } catch (Parsers.Expected e) {
      throw new BadSettings("%s must be %s.".formatted(key(setting), e.getMessage()));
    }
  }
}
