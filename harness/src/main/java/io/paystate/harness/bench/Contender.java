package io.paystate.harness.bench;

import io.paystate.harness.bench.rivals.Rival;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who runs in the contest. */
enum Contender {
  PAYSTATE("Paystate", null),
  BOOK("Kafka Streams by the book", Rival.Design.BY_THE_BOOK),
  BATCH("PostgreSQL, 1,000 events a transaction", Rival.Design.POSTGRES_BATCH),
  EACH("PostgreSQL, one transaction an event", Rival.Design.POSTGRES_EACH),
  COPY("The limit: an exactly-once copy", Rival.Design.COPY);

  final String title;
  final Rival.@Nullable Design design;

  Contender(String title, Rival.@Nullable Design design) {
    this.title = title;
    this.design = design;
  }

  boolean usesPostgres() {
    return this == BATCH || this == EACH;
  }

  /** The thread counts that its first round tries. Paystate gets no such choice. */
  List<Integer> threadCounts(int partitions) {
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), partitions);
    Stream<Integer> counts =
        switch (this) {
          case PAYSTATE -> Stream.of(0);
          case COPY -> Stream.of(cores);
          case BOOK -> Stream.of(1, cores, partitions);
          case BATCH -> Stream.of(cores, partitions);
          // More connections share more of each flush of the log.
          case EACH -> Stream.of(partitions, 4 * partitions);
        };
    return counts.distinct().toList();
  }
}
