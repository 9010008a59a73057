package io.paystate.harness.bench;

import static io.paystate.harness.rig.Rig.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paystate.harness.rig.Feed;
import io.paystate.harness.rig.Report;
import io.paystate.harness.rig.Rig;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** From a producer to a read_committed consumer of the state topic. */
@Command(name = "latency", description = "Input to committed state record, at 2,000 events/s.")
final class Latency extends Paced {
  @Option(names = "--rate", defaultValue = "2000", description = "Events a second.")
  private int rate;

  @Override
  void measure(Rig rig) {
    paystate(rig).start();
    // Each event gives one state record, and those of one payment come in order.
    Map<String, Queue<Runnable>> waiting = new ConcurrentHashMap<>();
    rig.tail(
        TOPICS.state(),
        state -> requireNonNull(waiting.get(new String(state.key(), UTF_8))).remove().run());
    Feed feed = rig.feed(Feed.Partitioner.MURMUR2, Duration.ofMillis(2));
    pace(
        rate,
        (input, answered) -> {
          waiting
              .computeIfAbsent(input.paymentId(), id -> new ConcurrentLinkedQueue<>())
              .add(answered);
          feed.send(input);
        });
    report.within("p50", Duration.ofMillis(25), percentile(50));
    report.within("p99", Duration.ofMillis(60), percentile(99));
    report.note("Longest", Report.time(percentile(100)));
  }
}
