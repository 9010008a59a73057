package io.paystate.app.settings;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** How settings are spelled as environment variables. */
final class Environment {
  private static final String PREFIX = "PAYSTATE_";

  /** Read by the verbs that call a running instance, often from the same shell. */
  private static final Set<String> FOR_CLIENTS = Set.of("PAYSTATE_URL", "PAYSTATE_TOKEN");

  /** What Kubernetes gives every pod for a Service whose name starts with "paystate". */
  private static final Pattern SERVICE_LINK =
      Pattern.compile(
          "\\w*_(SERVICE_(HOST|PORT\\w*)=|PORT_\\d+_(TCP|UDP|SCTP)\\w*=|PORT=(tcp|udp|sctp)://)");

  private Environment() {}

  static String variable(String key) {
    return PREFIX + key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
  }

  static boolean isSetting(String variable, String value) {
    return variable.startsWith(PREFIX)
        && !FOR_CLIENTS.contains(variable)
        && !SERVICE_LINK.matcher(variable + "=" + value).lookingAt();
  }

  /** The key that a variable spells. If it spells none, its words joined by dots. */
  static String key(String variable) {
    for (Setting setting : Setting.values()) {
      String name = setting.nameInVariable(variable);
      if (name != null) {
        return setting.key(name.toLowerCase(Locale.ROOT).replace('_', '-'));
      }
    }
    return variable.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
