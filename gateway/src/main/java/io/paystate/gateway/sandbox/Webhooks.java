package io.paystate.gateway.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paystate.gateway.Hmac;
import io.paystate.serdes.Json;
import java.net.URI;
import java.time.Clock;
import java.util.Base64;
import java.util.HexFormat;
import java.util.concurrent.ScheduledExecutorService;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.util.component.LifeCycle;

/** Sends signed webhooks, and a few times more if they are not accepted. */
final class Webhooks implements AutoCloseable {
  /** As at real gateways, the webhook usually comes after the reply. */
  private static final long LAG_MILLIS = 500;

  private static final int RETRIES = 4;

  private final Controls controls;
  private final ScheduledExecutorService timer;
  private final Clock clock;
  private final HttpClient http = new HttpClient();

  Webhooks(Controls controls, ScheduledExecutorService timer, Clock clock) {
    this.controls = controls;
    this.timer = timer;
    this.clock = clock;
    http.setName("sandbox-webhooks");
    http.setFollowRedirects(false);
    LifeCycle.start(http);
  }

  void announce(Entry entry) {
    boolean settled = entry.state() == Entry.State.CHARGED || entry.state() == Entry.State.FAILED;
    boolean news = entry.api() == Api.TOSS ? settled : entry.state() != Entry.State.OPEN;
    URI url = controls.webhooks.get(entry.api());
    if (news && url != null && !controls.dropWebhooks) {
      long slowMillis = entry.behaviour() == Behaviour.SLOW ? Reply.Pace.SLOW.millis : 0;
      later(url, entry, 0, LAG_MILLIS + controls.latencyMillis + slowMillis);
    }
  }

  private void later(URI url, Entry entry, int retry, long delayMillis) {
    if (!timer.isShutdown()) {
      var unused = timer.schedule(() -> send(url, entry, retry), delayMillis, MILLISECONDS);
    }
  }

  private void send(URI url, Entry entry, int retry) {
    byte[] body =
        Json.object(
            entry.api() == Api.TOSS
                ? json -> TossJson.event(json, entry)
                : json -> StripeJson.event(json, entry));
    http.POST(url)
        .timeout(10, SECONDS)
        .headers(headers -> sign(headers, entry.api(), new String(body, UTF_8)))
        .body(new BytesRequestContent("application/json", body))
        .send(
            result -> {
              boolean accepted = result.isSucceeded() && result.getResponse().getStatus() == 200;
              if (!accepted && retry < RETRIES) {
                later(url, entry, retry + 1, 1_000L << retry);
              }
            });
  }

  private void sign(HttpFields.Mutable headers, Api api, String body) {
    if (api == Api.TOSS) {
      String time = TossJson.time(clock.millis());
      String signature = Base64.getEncoder().encodeToString(hmac(body + ":" + time));
      headers.put("tosspayments-webhook-transmission-time", time);
      headers.put("tosspayments-webhook-signature", "v1:" + signature);
    } else {
      long time = clock.instant().getEpochSecond();
      String signature = HexFormat.of().formatHex(hmac(time + "." + body));
      headers.put("Stripe-Signature", "t=" + time + ",v1=" + signature);
    }
  }

  private static byte[] hmac(String text) {
    return Hmac.sha256(Sandbox.WEBHOOK_SECRET, text);
  }

  @Override
  public void close() {
    LifeCycle.stop(http);
  }
}
