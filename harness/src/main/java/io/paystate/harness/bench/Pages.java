package io.paystate.harness.bench;

import io.paystate.domain.Status;
import io.paystate.harness.rig.Feed;
import io.paystate.harness.rig.Instance;
import io.paystate.harness.rig.Report;
import io.paystate.harness.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What an operator waits for, on a small store and on a large one. */
@Command(
    name = "pages",
    description = "Lists and command-line verbs, with 1,000 and 1,000,000 open payments.")
final class Pages extends Measure {
  private static final int SMALL = 1_000;
  private static final int REQUESTS = 5;
  private static final Duration TARGET = Duration.ofMillis(300);

  @Option(
      names = "--payments",
      defaultValue = "1000000",
      description = "Open payments in the large store.")
  private int payments;

  @Override
  void measure(Rig rig) {
    Instance paystate = paystate(rig, "paystate", OpenPayments.SETTINGS).start();
    Feed feed = rig.feed(Feed.Partitioner.MURMUR2);
    List<String> ids = OpenPayments.add(feed, paystate, SMALL);
    String id = ids.get(SMALL - 1);
    timeAll(paystate, id, Report.number(SMALL));
    OpenPayments.add(feed, paystate, payments - SMALL);
    timeAll(paystate, id, Report.number(payments));
  }

  private void timeAll(Instance paystate, String id, String size) {
    List<String> paths =
        new ArrayList<>(List.of("/v1/summary", "/v1/incidents", "/v1/dead-letters"));
    Stream.of(Status.values())
        .filter(Status::isOpen)
        .forEach(status -> paths.add("/v1/payments?status=" + status));
    paths.add("/v1/payments?orderId=none");
    paths.add("/v1/payments/" + id + "/timeline");
    for (String path : paths) {
      report.within(
          size + ": " + path.replace(id, "ID"),
          TARGET,
          slowest(() -> paystate.api().get(path).orThrow()));
    }
  }

  private static Duration slowest(Runnable request) {
    return Stream.generate(() -> timed(request))
        .limit(REQUESTS)
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }
}
