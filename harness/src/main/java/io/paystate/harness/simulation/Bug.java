package io.paystate.harness.simulation;

/**
 * Faults that the simulation can wrap around the real code, to prove that the checker sees them.
 */
enum Bug {
  NONE,
  /** A crash publishes the outputs of its transaction, but not the store or the offsets. */
  AT_LEAST_ONCE,
  /** Stage one puts a slow payment back to READY. */
  RESET_TO_READY,
  /** Markers return at once instead of queueing behind the input, as if there were none. */
  NO_MARKERS,
  /** Any "not found" counts as a failure. */
  NOT_FOUND_BEFORE_FENCE,
  /** The worker makes a new idempotency key each time it is given a command. */
  NEW_KEY_ON_RETRY
}
