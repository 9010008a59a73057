package io.paystate.topology;

import io.paystate.domain.Arrival;
import io.paystate.domain.Decision;
import io.paystate.domain.Input;
import io.paystate.domain.Payment;

/** What all tasks of one instance share. */
record Wiring(
    Topics topics,
    Partitioning partitioning,
    Rules rules,
    Replies replies,
    ProcessorMeters meters) {
  /** {@link Guard#decide}. */
  @FunctionalInterface
  interface Rules {
    Decision decide(Payment payment, Input input, Arrival arrival);
  }
}
