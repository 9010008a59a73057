package io.paystate.harness.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;

/** The fields of a payment that are judged, from the state topic or an HTTP answer. */
record State(
    String id,
    int version,
    String status,
    String previousStatus,
    String charge,
    long amount,
    String paymentKey,
    String statusChangedAt,
    String sendBy,
    List<String> incidents) {

  static State of(JsonNode json) {
    JsonNode incidents = json.path("incidents");
    return new State(
        json.path("paymentId").asText(),
        json.path("version").asInt(),
        json.path("status").asText(),
        json.path("previousStatus").asText(),
        json.path("charge").asText(),
        json.path("amount").asLong(),
        json.path("paymentKey").asText(),
        json.path("statusChangedAt").asText(),
        json.path("sendBy").asText(),
        incidents.isEmpty() ? List.of() : incidents.valueStream().map(JsonNode::asText).toList());
  }

  static long millis(String time) {
    return Instant.parse(time).toEpochMilli();
  }
}
