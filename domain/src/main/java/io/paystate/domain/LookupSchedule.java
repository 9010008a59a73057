package io.paystate.domain;

import java.time.Instant;

/** Repeated lookups for a payment whose charge is unknown: since when, and when next. */
public record LookupSchedule(Instant since, Instant nextAt) {}
