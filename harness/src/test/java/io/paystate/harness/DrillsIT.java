package io.paystate.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small runs of drills that judge no rate or time, and so hold on a busy machine. */
class DrillsIT {
  @ParameterizedTest
  @ValueSource(strings = {"backlog --scale 0.01", "timeout", "refund"})
  void seesWhatItExpects(String drill) {
    assertEquals(0, Harness.run(("drill " + drill).split(" ")), "The table above shows the miss");
  }
}
