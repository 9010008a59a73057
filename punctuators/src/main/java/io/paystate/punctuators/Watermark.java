package io.paystate.punctuators;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far a task has read, in wall-clock time: every input that reached Kafka before {@link
 * #horizon} has been applied. This is what tells a silent payment from one whose answer is waiting
 * in the backlog.
 */
final class Watermark {
  /** With the wait for one commit, this keeps a deadline's delay well under a second. */
  static final long MIN_GAP_MILLIS = 200;

  /** An aborted transaction loses its markers. In a long backlog the extra ones are harmless. */
  static final long RESEND_AFTER_MILLIS = 2_000;

  private static final long UNREAD = Long.MIN_VALUE;

  private final int partition;
  private final List<Marker.Lane> ownLanes;
  private final List<Marker.Lane> allLanes;
  private final long[] readUpTo;
  private final long[] returnedRound;
  private long token;
  private long lastSentAt = UNREAD;
  private List<Marker.Lane> lastRound = List.of();
  private boolean passedRecords;

  Watermark(long token, int partition, int partitions) {
    this.token = token;
    this.partition = partition;
    ownLanes = lanesOf(partition).toList();
    allLanes = IntStream.range(0, partitions).boxed().flatMap(Watermark::lanesOf).toList();
    readUpTo = new long[allLanes.size()];
    returnedRound = new long[allLanes.size()];
    forget();
  }

  private static Stream<Marker.Lane> lanesOf(int partition) {
    return Stream.of(new Marker.Lane(partition, false), new Marker.Lane(partition, true));
  }

  private void forget() {
    Arrays.fill(readUpTo, UNREAD);
    Arrays.fill(returnedRound, UNREAD);
    lastSentAt = UNREAD;
  }

  void expectPassedRecords() {
    passedRecords = true;
  }

  /**
   * The queues that could hold this task's inputs. The first round asks all of them, because the
   * first misplaced record ever may have arrived while the task was down.
   */
  private List<Marker.Lane> lanes() {
    return passedRecords || least(readUpTo, allLanes) == UNREAD ? allLanes : ownLanes;
  }

  long horizon() {
    return least(readUpTo, lanes());
  }

  /** After the clock is set back, new deadlines could fall behind the old horizon. */
  void observe(long now) {
    if (now < lastSentAt) {
      token++;
      forget();
    }
  }

  long nextRoundAt() {
    if (lastSentAt == UNREAD) {
      return UNREAD;
    }
    boolean back = least(returnedRound, lastRound) == lastSentAt;
    return lastSentAt + (back ? MIN_GAP_MILLIS : RESEND_AFTER_MILLIS);
  }

  List<Marker> startRound(long now) {
    lastSentAt = now;
    lastRound = lanes();
    return lastRound.stream().map(lane -> new Marker(token, partition, lane, now)).toList();
  }

  /** Takes the broker's time if it is earlier, so a clock that runs ahead fires nothing early. */
  void returned(Marker marker, long brokerTime) {
    int lane = marker.lane().index();
    if (marker.token() == token && lane >= 0 && lane < readUpTo.length) {
      readUpTo[lane] = Math.max(readUpTo[lane], Math.min(marker.sentAt(), brokerTime));
      returnedRound[lane] = Math.max(returnedRound[lane], marker.sentAt());
    }
  }

  private static long least(long[] times, List<Marker.Lane> lanes) {
    long least = Long.MAX_VALUE;
    for (Marker.Lane lane : lanes) {
      least = Math.min(least, times[lane.index()]);
    }
    return least;
  }
}
