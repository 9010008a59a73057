package io.paystate.harness.simulation;

import static java.time.Duration.ofSeconds;

import io.paystate.harness.check.Checker;
import io.paystate.harness.check.Timing;
import java.time.Instant;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Time, chance and the order of events. Its clock is the broker's; other hosts' differ from it. */
final class World {
  static final Timing TIMING =
      new Timing(
          ofSeconds(60), ofSeconds(20), ofSeconds(30), ofSeconds(15), ofSeconds(10), ofSeconds(5));

  private static final long START = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();

  /** After this nothing more is lost, and clocks are right. */
  static final long HEALED_AT = START + 150_000;

  /** After this no deadline is looked at, so that the last messages can arrive. */
  static final long ENDS_AT = START + 900_000;

  private record Event(long at, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return at != other.at ? Long.compare(at, other.at) : Long.compare(order, other.order);
    }
  }

  final SplittableRandom random;
  final Bug bug;
  final Checker checker = new Checker(TIMING);

  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private final boolean tracing;
  private final int unrest;
  private long now = START;
  private long scheduled;

  World(long seed, Bug bug, boolean tracing) {
    this.bug = bug;
    this.tracing = tracing;
    random = new SplittableRandom(seed);
    // Some bugs show only in a calm world, and others only in a storm.
    unrest = random.nextInt(4);
  }

  long now() {
    return now;
  }

  void after(long millis, Runnable action) {
    events.add(new Event(now + Math.max(0, millis), scheduled++, action));
  }

  void run() {
    for (Event event = events.poll(); event != null; event = events.poll()) {
      now = event.at;
      event.action.run();
    }
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  /** A chance that grows with this world's unrest, and ends when it heals. */
  boolean mishap(int percent) {
    return now < HEALED_AT && chance(percent * unrest);
  }

  /** Hands a message over: late enough to be overtaken, and sometimes twice. */
  void deliver(Runnable arrival) {
    do {
      after(random.nextInt(mishap(8) ? 70_000 : 300), arrival);
    } while (mishap(8));
  }

  void deliverOrLose(Runnable arrival) {
    if (!mishap(15)) {
      deliver(arrival);
    }
  }

  void trace(Supplier<String> line) {
    if (tracing) {
      System.out.printf("%8.3f %s%n", (now - START) / 1000.0, line.get());
    }
  }
}
