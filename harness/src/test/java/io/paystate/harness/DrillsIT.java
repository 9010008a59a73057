package io.paystate.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small runs that judge no rate or time, and so hold on a busy machine. */
class DrillsIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "drill backlog --scale 0.01",
        "drill timeout",
        "drill refund",
        "faults --seed 1 --duration 30s --gap 3s --rate 100"
      })
  void seesWhatItExpects(String command) {
    assertEquals(0, Harness.run(command.split(" ")), "The table above shows the miss");
  }
}
