package io.paystate.topology;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PaceTest {
  private static final Duration POLL = Duration.ofMillis(100);

  private Duration now = Duration.ZERO;
  private int requested;
  private final Pace pace = new Pace(() -> now.toNanos());

  @Test
  void anIdleThreadWaitsForInputUnlessAPunctuatorIsDue() {
    assertEquals(POLL, pace.beforePoll(POLL));

    pace.punctuationDue();

    assertEquals(Duration.ZERO, pace.beforePoll(POLL));
    assertEquals(POLL, pace.beforePoll(POLL));
  }

  @Test
  void commitsAsSoonAsItHasCaughtUp() {
    pace.polled(true);
    pace.worked(() -> requested++);
    assertNotNull(pace.beforePoll(POLL));
    assertEquals(0, requested);

    pace.polled(false);

    assertNull(pace.beforePoll(POLL));
    assertEquals(1, requested);
  }

  @Test
  void restsBetweenCommits() {
    pace.committed();
    pace.worked(() -> requested++);
    assertEquals(Pace.MIN_GAP.plusMillis(1), pace.beforePoll(POLL));

    now = now.plus(Pace.MIN_GAP);

    assertNull(pace.beforePoll(POLL));
    assertEquals(1, requested);
  }
}
