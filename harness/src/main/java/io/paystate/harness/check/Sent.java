package io.paystate.harness.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/**
 * An input that Kafka took.
 *
 * @param what its type, or a result's status, or an operator's action
 * @param at the broker's time
 * @param keyHash of its payment key; 0 if it names none
 * @param checkedAt rounded up, so that it is after the same whole milliseconds as the exact time
 */
record Sent(String what, long position, long at, int keyHash, long checkedAt) {
  static Sent of(JsonNode json, long position, long at) {
    JsonNode what =
        json.has("action")
            ? json.path("action")
            : json.has("type") ? json.path("type") : json.path("status");
    return new Sent(
        what.asText().intern(),
        position,
        at,
        json.path("paymentKey").asText().hashCode(),
        json.has("checkedAt")
            ? Instant.parse(json.path("checkedAt").asText()).plusNanos(999_999).toEpochMilli()
            : 0);
  }

  boolean is(String kind) {
    return what.equals(kind);
  }
}
