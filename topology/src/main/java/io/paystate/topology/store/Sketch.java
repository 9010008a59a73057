package io.paystate.topology.store;

import io.paystate.domain.Charge;
import io.paystate.domain.Confirmation;
import io.paystate.domain.Incident;
import io.paystate.domain.IncidentKind;
import io.paystate.domain.Payment;
import io.paystate.domain.Status;
import io.paystate.domain.Terms;
import io.paystate.punctuators.DeadlineIndex;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * As much of a payment as the indexes need. Only a live payment keeps one on the heap.
 *
 * @param isLive whether it is open, waits for a deadline or has an open incident
 * @param stuckAt when it starts to count as stuck, if it is in flight
 */
record Sketch(
    Position position,
    boolean isLive,
    Status status,
    Charge charge,
    @Nullable String gateway,
    long dueAt,
    long stuckAt,
    List<OpenIncident> incidents) {

  record OpenIncident(IncidentKind kind, Position position) {}

  static Sketch of(Payment payment) {
    Terms terms = payment.terms();
    Confirmation confirmation = payment.confirmation();
    List<Incident> open = payment.openIncidents();
    long dueAt = DeadlineIndex.dueAt(payment);
    return new Sketch(
        Position.of(payment),
        payment.status().isOpen() || dueAt != DeadlineIndex.NEVER || !open.isEmpty(),
        payment.status(),
        payment.charge(),
        terms == null ? null : GATEWAYS.computeIfAbsent(terms.gateway(), name -> name),
        dueAt,
        confirmation != null && payment.status().isInFlight()
            ? confirmation.stuckAt().toEpochMilli()
            : DeadlineIndex.NEVER,
        open.isEmpty()
            ? List.of()
            : open.stream()
                .map(incident -> new OpenIncident(incident.kind(), Position.of(payment, incident)))
                .toList());
  }

  // A million sketches share a handful of names.
  private static final Map<String, String> GATEWAYS = new ConcurrentHashMap<>();

  String paymentId() {
    return position.paymentId();
  }
}
