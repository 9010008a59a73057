package io.paystate.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevIT {
  private static final String EXPIRE_SOON = "--set=gateways.sandbox.deadlines.expire-after=4s";

  @TempDir Path folder;

  @Test
  void keepsEveryAnsweredWriteDeadlineAndCountThroughKill9() throws Exception {
    // given payments in three statuses, one of them with a deadline, and writes still under way
    Map<String, String> answered = new ConcurrentHashMap<>();
    String createdAt;
    CompletableFuture<Void> writer;
    try (var dev = PaystateProcess.dev(folder, EXPIRE_SOON)) {
      var api = dev.api();
      assertSecondCopyIsTurnedAway(dev);
      writer = CompletableFuture.runAsync(() -> writeUntilRefused(api, answered));
      Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> answered.size() >= 30);
      createdAt = api.post("/v1/payments", create("will-expire", "sandbox")).field("createdAt");
    }
    writer.exceptionally(killed -> null).join();

    // when
    try (var dev = PaystateProcess.dev(folder, EXPIRE_SOON)) {
      var api = dev.api();

      // then
      var expired = api.get("/v1/payments/will-expire?wait=20s");
      assertEquals("EXPIRED", expired.field("status"), () -> expired.body() + dev.output());
      assertFalse(
          Instant.parse(expired.field("statusChangedAt"))
              .isBefore(Instant.parse(createdAt).plusSeconds(4)));
      // The last payment's unanswered write may or may not have landed.
      Map<String, Long> counts = new ConcurrentHashMap<>(Map.of("EXPIRED", 1L));
      for (int n = 0; n <= answered.size(); n++) {
        var payment = api.get("/v1/payments/p" + n);
        if (n < answered.size() - 1) {
          assertEquals(answered.get("p" + n), payment.body());
        }
        assertTrue(payment.status() == 200 || n == answered.size(), payment.body());
        if (payment.status() == 200) {
          counts.merge(payment.field("status"), 1L, Long::sum);
        }
      }
      var summary = api.get("/v1/summary").json().get("statuses");
      String metrics = api.get("/metrics").body();
      summary.forEachEntry(
          (status, count) -> {
            assertEquals(counts.getOrDefault(status, 0L), count.asLong(), status);
            assertTrue(
                metrics.contains("paystate_payments{status=\"%s\"} %s.0".formatted(status, count)));
          });
      assertTrue(counts.keySet().stream().allMatch(summary::has));

      assertEquals(143, dev.stop());
      assertFalse(dev.output().contains("ERROR"), dev.output());
    }
  }

  @Test
  void explainsAPortInUse() throws Exception {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var dev =
            PaystateProcess.start(
                folder, "dev", "--port=0", "--kafka-port=" + taken.getLocalPort())) {
      assertEquals(1, dev.awaitExit());
      assertEquals(
          "Cannot listen on port %d of 127.0.0.1 (Address already in use). Stop what uses it, or choose another with --kafka-port.\n"
              .formatted(taken.getLocalPort()),
          dev.output());
    }
  }

  @Test
  void refusesToListenBeyondLoopback() {
    var dev = Verb.run(Map.of("http.host", "0.0.0.0"), "dev", "--port=-1", "--data-dir=" + folder);

    assertEquals(2, dev.exitCode());
    assertTrue(dev.err().contains("sets http.host itself"), dev.err());
  }

  private void assertSecondCopyIsTurnedAway(PaystateProcess first) {
    try (var second = PaystateProcess.start(folder, "dev", "--port=0", "--kafka-port=0")) {
      assertEquals(1, second.awaitExit());
      assertTrue(second.output().contains("as process " + first.pid() + "."), second.output());
    }
  }

  /** Takes payments to READY, IN_PROGRESS and DONE in turn, and keeps the last answer of each. */
  private static void writeUntilRefused(TestApi api, Map<String, String> answered) {
    for (int n = 0; ; n++) {
      String id = "p" + n;
      String[][] steps = {
        {"", create(id, "external")},
        {"/" + id + "/confirm", "{'paymentKey':'k'}"},
        {"/" + id + "/results", "{'status':'APPROVED','amount':500}"}
      };
      for (int step = 0; step <= n % 3; step++) {
        var reply = api.post("/v1/payments" + steps[step][0], steps[step][1]);
        assertTrue(reply.status() < 300, reply.body());
        answered.put(id, reply.body());
      }
    }
  }

  private static String create(String id, String gateway) {
    return "{'paymentId':'%s','amount':500,'currency':'KRW','gateway':'%s'}".formatted(id, gateway);
  }
}
