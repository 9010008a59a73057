package io.paystate.harness.drills;

import picocli.CommandLine.Command;

/** The {@code drill} command. */
@Command(
    name = "drill",
    description = "Replays a failure, and compares what happens with what should.",
    subcommands = {
      Overload.class,
      Backlog.class,
      Poison.class,
      Deadline.class,
      CrashAfterCharge.class,
      CrashBeforeCharge.class,
      Timeout.class,
      Duplicate.class,
      Webhooks.class,
      Refunds.class,
      Outage.class,
      SlowGateway.class,
      Cluster.class,
      Cleanup.class
    })
public final class Drills {}
