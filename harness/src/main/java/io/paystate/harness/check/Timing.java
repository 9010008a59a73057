package io.paystate.harness.check;

import java.time.Duration;

/** The deadlines that the run was configured with. */
public record Timing(
    Duration expireAfter,
    Duration awaitAfter,
    Duration quarantineAfter,
    Duration sendWithin,
    Duration callTimeout,
    Duration clockMargin) {}
