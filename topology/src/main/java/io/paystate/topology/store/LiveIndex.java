package io.paystate.topology.store;

import io.paystate.domain.IncidentKind;
import io.paystate.domain.Payment;
import io.paystate.domain.Status;
import io.paystate.punctuators.DeadlineIndex;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The heap indexes over live payments: by deadline, by status and by open incident. They are
 * derived from the payments, so they cost no write to Kafka or to disk. Not thread-safe.
 */
final class LiveIndex {
  /** Stuck payments are counted in steps of time, so that counting never walks the payments. */
  private static final long STUCK_STEP_MILLIS = 100;

  final DeadlineIndex deadlines = new DeadlineIndex();

  private final Map<String, Sketch> byId = new HashMap<>();
  private final Map<Status, NavigableMap<Position, Sketch>> byStatus = new EnumMap<>(Status.class);
  private final Map<IncidentKind, NavigableMap<Position, Sketch>> byIncident =
      new EnumMap<>(IncidentKind.class);
  private final NavigableMap<Long, Integer> stuckByStep = new TreeMap<>();

  @Nullable Sketch get(String paymentId) {
    return byId.get(paymentId);
  }

  /** Replaces what is indexed for a payment, and says whether there was anything. */
  boolean update(Sketch next) {
    // Removing first lets the map share the new sketch's id, rather than keep a second copy.
    Sketch previous = byId.remove(next.paymentId());
    if (previous != null) {
      unlink(previous);
    }
    if (next.isLive()) {
      byId.put(next.paymentId(), next);
      link(next);
    }
    return previous != null;
  }

  private void link(Sketch sketch) {
    deadlines.add(sketch.paymentId(), sketch.dueAt());
    if (sketch.status().isOpen()) {
      inStatus(sketch.status()).put(sketch.position(), sketch);
    }
    for (Sketch.OpenIncident incident : sketch.incidents()) {
      withIncident(incident.kind()).put(incident.position(), sketch);
    }
    countStuck(sketch, 1);
  }

  private void unlink(Sketch sketch) {
    deadlines.remove(sketch.paymentId(), sketch.dueAt());
    if (sketch.status().isOpen()) {
      inStatus(sketch.status()).remove(sketch.position());
    }
    for (Sketch.OpenIncident incident : sketch.incidents()) {
      withIncident(incident.kind()).remove(incident.position());
    }
    countStuck(sketch, -1);
  }

  private void countStuck(Sketch sketch, int change) {
    if (sketch.stuckAt() != DeadlineIndex.NEVER) {
      stuckByStep.merge(
          sketch.stuckAt() / STUCK_STEP_MILLIS, change, (a, b) -> a + b == 0 ? null : a + b);
    }
  }

  NavigableMap<Position, Sketch> inStatus(Status status) {
    return byStatus.computeIfAbsent(status, unused -> new TreeMap<>());
  }

  NavigableMap<Position, Sketch> withIncident(IncidentKind kind) {
    return byIncident.computeIfAbsent(kind, unused -> new TreeMap<>());
  }

  long stuck(long now) {
    long inFlight =
        stuckByStep.headMap(now / STUCK_STEP_MILLIS, true).values().stream()
            .mapToLong(count -> count)
            .sum();
    return inFlight + inStatus(Status.QUARANTINED).size();
  }

  Map<IncidentKind, Long> openIncidents() {
    Map<IncidentKind, Long> counts = new EnumMap<>(IncidentKind.class);
    byIncident.forEach((kind, open) -> counts.put(kind, (long) open.size()));
    return counts;
  }
}
