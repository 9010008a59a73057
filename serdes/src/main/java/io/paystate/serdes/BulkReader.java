package io.paystate.serdes;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.paystate.domain.Input;
import io.paystate.domain.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads one action for many payments, by the same rules as a single action. */
public final class BulkReader {
  public static final int MAX_PAYMENTS = 500;

  /** With {@code dryRun}, the caller only asks what the actions would do. */
  public record Bulk(List<Input.Action> actions, boolean dryRun) {}

  private BulkReader() {}

  public static Bulk read(byte[] body) throws BadInput {
    try {
      if (!(Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(body)
          instanceof ObjectNode shared)) {
        throw new BadInput(Refusal.Code.MALFORMED, "The body is not a JSON object");
      }
      JsonNode payments = shared.path("payments");
      if (!payments.isArray() || payments.isEmpty() || payments.size() > MAX_PAYMENTS) {
        throw BadInput.invalid(
            "payments must be an array of 1 to %d objects, each with paymentId and expectedVersion"
                .formatted(MAX_PAYMENTS));
      }
      // There is no default, so a misspelt name cannot turn a dry run into a real one.
      JsonNode dryRun = shared.path("dryRun");
      if (!dryRun.isBoolean()) {
        throw BadInput.invalid("dryRun is required, and must be true or false");
      }
      shared.retain("action", "reason", "attested", "kind");
      List<Input.Action> actions = new ArrayList<>();
      for (JsonNode payment : payments) {
        shared.set("paymentId", payment.get("paymentId"));
        shared.set("expectedVersion", payment.get("expectedVersion"));
        actions.add(InputReader.action(null, Json.MAPPER.writeValueAsBytes(shared)));
      }
      return new Bulk(actions, dryRun.booleanValue());
    } catch (IOException | NumberFormatException e) {
      throw new BadInput(Refusal.Code.MALFORMED, "The body is not valid UTF-8 JSON");
    }
  }
}
