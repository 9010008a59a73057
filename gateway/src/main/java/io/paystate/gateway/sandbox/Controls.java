package io.paystate.gateway.sandbox;

import io.paystate.gateway.GatewaySettings;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The faults that apply to every payment, and where webhooks go. */
final class Controls {
  final Map<Api, URI> webhooks = new ConcurrentHashMap<>();
  volatile long latencyMillis;
  volatile boolean down;
  volatile boolean dropWebhooks;

  void sendWebhooks(Api api, URI url) {
    if (!GatewaySettings.isLoopback(url)) {
      throw new IllegalArgumentException(
          "The sandbox sends webhooks only to http://127.0.0.1 or http://localhost");
    }
    webhooks.put(api, url);
  }
}
