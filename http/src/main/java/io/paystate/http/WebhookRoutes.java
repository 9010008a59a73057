package io.paystate.http;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.paystate.domain.Input;
import io.paystate.gateway.Webhook;
import io.paystate.serdes.BadInput;
import io.paystate.topology.Inbox;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Takes gateways' webhooks. They need no token, because they can only prompt a lookup. */
final class WebhookRoutes {
  private static final int MAX_BODY_BYTES = 256 * 1024;
  private static final int MAX_UNDER_WAY = 500;

  private final Map<String, Webhook> webhooks;
  private final Inbox inbox;
  private final Executor threads;
  private final Slots slots;

  WebhookRoutes(
      Map<String, Webhook> webhooks, Inbox inbox, Executor threads, MeterRegistry registry) {
    this.webhooks = webhooks;
    this.inbox = inbox;
    this.threads = threads;
    slots = new Slots("webhooks", MAX_UNDER_WAY, registry);
  }

  List<Route> routes() {
    return List.of(Route.post("/v1/webhooks/{gateway}", Access.PUBLIC, MAX_BODY_BYTES, this::take));
  }

  private CompletableFuture<Answer> take(Request request) throws BadInput {
    Webhook webhook = webhooks.get(request.http().pathParam("gateway"));
    if (webhook == null) {
      throw new Problem(404, "UNKNOWN_GATEWAY", "No gateway of this name takes webhooks");
    }
    List<Input.Hint> hints =
        webhook.read(request.body(), name -> request.http().header(requireNonNull(name)));
    return slots
        .hold(() -> Gather.join(hints.stream().map(inbox::post).toList()))
        .handleAsync(
            (written, failure) ->
                failure != null ? Problem.of(failure).answer() : Answer.ok(json -> {}),
            threads);
  }
}
