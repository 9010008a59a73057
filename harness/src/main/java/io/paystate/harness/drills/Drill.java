package io.paystate.harness.drills;

import static io.paystate.harness.rig.Rig.TOPICS;

import io.paystate.harness.rig.Rig;
import io.paystate.harness.rig.Trial;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** A failure, replayed against one broker. */
abstract class Drill extends Trial {
  @Option(
      names = "--scale",
      defaultValue = "1",
      description = "The share of the drill's payments to use, such as 0.1.")
  private double scale;

  @Override
  protected final void run(Rig rig) {
    rig.startBrokers(1, Map.of());
    drill(rig);
  }

  abstract void drill(Rig rig);

  final int scaled(int count) {
    return Math.max(1, (int) Math.round(count * scale));
  }

  /** Settings with a fence that comes two seconds after the confirm. */
  static Map<String, String> deadlines(Duration awaitAfter, Duration quarantineAfter) {
    Map<String, String> settings = new HashMap<>();
    settings.put("deadlines.await-after", setting(awaitAfter));
    settings.put("deadlines.quarantine-after", setting(quarantineAfter));
    settings.put("deadlines.send-within", "1s");
    settings.put("deadlines.call-timeout", "1s");
    settings.put("deadlines.clock-margin", "0s");
    return settings;
  }

  static String setting(Duration duration) {
    return duration.toMillis() + "ms";
  }

  static Duration longest(Collection<String> ids, Function<String, Duration> time) {
    return ids.stream().map(time).max(Comparator.naturalOrder()).orElseThrow();
  }

  final void expectNoDeadLetters(Rig rig) {
    AtomicLong letters = new AtomicLong();
    rig.read(TOPICS.dlq(), letter -> letters.incrementAndGet());
    report.equal("Dead letters", 0, letters.get());
  }
}
