package io.paystate.topology.store;

import io.paystate.domain.Incident;
import io.paystate.domain.Payment;
import org.jspecify.annotations.Nullable;

/** An item of a list: a payment, or one of its open incidents. */
public record Listed(Position position, Payment payment, @Nullable Incident incident) {}
