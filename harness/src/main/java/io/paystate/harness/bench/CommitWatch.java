package io.paystate.harness.bench;

import static io.paystate.harness.rig.Rig.TOPICS;

import io.paystate.harness.rig.Brokers;
import io.paystate.harness.rig.Child;
import io.paystate.harness.rig.Wait;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * Times the state topic from outside, from just before its first commit to its last. It asks only
 * for offsets, so it takes next to nothing from what it times, and it treats all writers alike.
 */
final class CommitWatch {
  private static final Duration SETTLED = Duration.ofSeconds(2);

  private final Brokers brokers;
  private final List<TopicPartition> partitions;
  private final long base;
  private long written;
  private long startNanos = System.nanoTime();
  private long endNanos;

  CommitWatch(Brokers brokers) {
    this.brokers = brokers;
    this.partitions = brokers.partitionsOf(TOPICS.state());
    this.base = end();
  }

  /** Returns the seconds that these records took, or gives up once the limit has passed. */
  double seconds(String task, Child writer, long records, Duration limit) {
    writer.await("writing", () -> poll() > 0);
    Wait.progress(task, records, () -> isPast(limit) || !writer.isAlive() ? records : poll());
    // Commit markers take offsets too, so the last few records may be still to come.
    writer.await(
        "done",
        () -> {
          poll();
          return isPast(limit) || System.nanoTime() - endNanos > SETTLED.toNanos();
        });
    return (endNanos - startNanos) / 1e9;
  }

  private boolean isPast(Duration limit) {
    return endNanos - startNanos > limit.toNanos();
  }

  private long poll() {
    long askedAt = System.nanoTime();
    long now = end() - base;
    if (now == 0) {
      startNanos = askedAt;
    } else if (now != written) {
      endNanos = System.nanoTime();
    }
    written = now;
    return now;
  }

  private long end() {
    return brokers.committedEnds(partitions).values().stream().mapToLong(offset -> offset).sum();
  }
}
