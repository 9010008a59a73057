package io.paystate.harness.simulation;

import io.paystate.harness.rig.Report;
import io.paystate.harness.rig.Wait;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bin/harness simulate}. */
@Command(name = "simulate", description = "Check seeded histories of the real rules and scan.")
public final class Simulate implements Callable<Integer> {
  @Option(names = "--seed", defaultValue = "0", description = "Of the first history.")
  private long seed;

  @Option(names = "--histories", defaultValue = "100000", description = "Each has the next seed.")
  private long histories;

  @Option(
      names = "--plant",
      defaultValue = "NONE",
      description = "One of ${COMPLETION-CANDIDATES}.")
  private Bug bug;

  @Option(names = "--trace", description = "Print everything that happens.")
  private boolean trace;

  @Override
  public Integer call() {
    Map<String, Long> statuses = new TreeMap<>();
    long passed = 0;
    List<String> problems = List.of();
    try (ProgressBar bar = Wait.bar("Histories", histories)) {
      while (passed < histories && problems.isEmpty()) {
        problems = play(seed + passed, statuses);
        passed += problems.isEmpty() ? 1 : 0;
        bar.stepTo(passed);
      }
    }
    Report report = new Report();
    report.equal("Histories with no violation", histories, passed);
    statuses.forEach((status, count) -> report.note("Payments " + status, Report.number(count)));
    System.out.println(report);
    problems.forEach(System.out::println);
    if (!problems.isEmpty()) {
      System.out.printf(
          "Replay: bin/harness simulate --seed %d --histories 1 --plant %s --trace%n",
          seed + passed, bug);
    }
    return report.isMet() ? 0 : 1;
  }

  private List<String> play(long historySeed, Map<String, Long> statuses) {
    Simulation simulation = new Simulation(historySeed, bug, trace);
    try {
      List<String> problems = simulation.run().examples();
      simulation.statuses().forEach((status, count) -> statuses.merge(status, count, Long::sum));
      return problems;
    } catch (RuntimeException e) {
      return List.of(e + " at " + List.of(e.getStackTrace()));
    }
  }
}
