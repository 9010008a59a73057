package io.paystate.harness.faults;

import io.paystate.harness.rig.Report;
import io.paystate.harness.rig.Rig;
import io.paystate.harness.rig.Trial;
import io.paystate.harness.rig.Wait;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bin/harness faults}. */
@Command(name = "faults", description = "Break a loaded cluster again and again, then check it.")
public final class FaultRun extends Trial {
  @Option(names = "--seed", description = "Chooses the faults and the load. Default: a new one.")
  private long seed = new Random().nextInt(1_000_000);

  @Option(names = "--duration", defaultValue = "5m", description = "How long faults go on.")
  private Duration duration;

  @Option(
      names = "--every",
      defaultValue = "10s",
      description = "The time between faults, if recovery is quicker.")
  private Duration every;

  @Option(names = "--rate", defaultValue = "500", description = "New payments a second.")
  private int rate;

  @Option(names = "--only", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Fault> only = List.of();

  private final Map<Fault, Integer> injected = new ConcurrentHashMap<>();

  @Override
  protected void run(Rig rig) {
    report.note("Seed", "" + seed);
    Cluster cluster = new Cluster(rig, 3);
    SmallDisk disk = rig.own(new SmallDisk(rig.path("disk")));
    cluster.start(cluster.add(Map.of("state-dir", disk.folder() + "/state"), Cluster.SMALL_JVM));
    cluster.start(cluster.add(Map.of(), Cluster.SMALL_JVM));
    cluster.add(Map.of(), Cluster.SMALL_JVM);
    cluster.awaitServing();

    List<Fault> faults = new ArrayList<>(only.isEmpty() ? List.of(Fault.values()) : only);
    if (!disk.canBeFilled() && faults.remove(Fault.FULL_DISK)) {
      report.note(Fault.FULL_DISK.words, "not run: mounting needs root");
    }
    Workload workload = new Workload(rig, cluster, seed, rate);
    Instant end = Instant.now().plus(duration);
    Nemesis ofKafka = new Nemesis(cluster, workload.traffic, disk, new Random(seed));
    Nemesis ofInstances = new Nemesis(cluster, workload.traffic, disk, new Random(~seed));
    try {
      CompletableFuture<Void> beside =
          CompletableFuture.runAsync(
              () -> torment(ofKafka, faults.stream().filter(Fault::hitsKafka).toList(), end),
              task -> new Thread(task).start());
      torment(ofInstances, faults.stream().filter(fault -> !fault.hitsKafka()).toList(), end);
      beside.join();
      cluster.awaitServing();
    } finally {
      report.atLeast("Faults", 1, injected.values().stream().mapToInt(count -> count).sum());
      faults.forEach(
          fault -> report.note("  " + fault.words, "" + injected.getOrDefault(fault, 0)));
      report.note("Instances that exited and were started again", "" + cluster.ownExits);
    }
    workload.judge(report);
  }

  /** Goes through the faults in shuffled rounds, so that even a short run meets many kinds. */
  private void torment(Nemesis nemesis, List<Fault> faults, Instant end) {
    List<Fault> round = new ArrayList<>();
    while (!faults.isEmpty() && Instant.now().isBefore(end)) {
      if (round.isEmpty()) {
        round.addAll(faults);
        Collections.shuffle(round, nemesis.random());
      }
      Fault fault = round.remove(0);
      Wait.sleep(Duration.ofMillis(500 + nemesis.random().nextInt(1500)));
      Instant start = Instant.now();
      nemesis.inject(fault);
      injected.merge(fault, 1, Integer::sum);
      nemesis.cluster().awaitServing();
      System.err.printf(
          "%s %s; serving again after %s%n",
          start.truncatedTo(ChronoUnit.MILLIS),
          fault.words,
          Report.time(Duration.between(start, Instant.now())));
      // Two of these loops run side by side.
      Instant next = start.plus(every.multipliedBy(2));
      Wait.sleep(Duration.between(Instant.now(), next.isBefore(end) ? next : end));
    }
  }
}
