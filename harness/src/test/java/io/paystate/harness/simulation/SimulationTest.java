package io.paystate.harness.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.paystate.harness.check.Promise;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

final class SimulationTest {
  @Test
  void theRealCodeKeepsEveryPromise() {
    Set<String> endings = new TreeSet<>();

    for (long seed = 0; seed < 20_000; seed++) {
      Simulation simulation = new Simulation(seed, Bug.NONE, false);
      assertEquals(
          List.of(),
          simulation.run().examples(),
          "Replay: bin/harness simulate --histories 1 --trace --seed " + seed);
      endings.addAll(simulation.statuses().keySet());
    }

    assertEquals(Set.of("CANCELED", "DONE", "EXPIRED", "FAILED", "QUARANTINED"), endings);
  }

  @ParameterizedTest
  @CsvSource({
    "AT_LEAST_ONCE, VERSIONS",
    "RESET_TO_READY, DRAWN_MOVES",
    "NO_MARKERS, ON_TIME",
    "NOT_FOUND_BEFORE_FENCE, PROVEN_FAILURE",
    "NEW_KEY_ON_RETRY, AT_MOST_ONCE"
  })
  void theCheckerCatchesAPlantedBug(Bug bug, Promise broken) {
    assertTrue(
        LongStream.range(0, 1_000)
            .anyMatch(seed -> new Simulation(seed, bug, false).run().of(broken) > 0));
  }

  @Test
  void aSeedReplaysTheSameHistory() {
    for (long seed = 0; seed < 200; seed++) {
      assertEquals(
          new Simulation(seed, Bug.AT_LEAST_ONCE, false).run().examples(),
          new Simulation(seed, Bug.AT_LEAST_ONCE, false).run().examples());
    }
  }

  @Test
  void theCommandFailsOnAViolation() {
    assertEquals(0, new CommandLine(new Simulate()).execute("--histories", "100"));
    assertEquals(1, new CommandLine(new Simulate()).execute("--plant", "NO_MARKERS"));
  }
}
