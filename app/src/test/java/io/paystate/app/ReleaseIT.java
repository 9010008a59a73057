package io.paystate.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.paystate.app.broker.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked outside the checkout and started through a link. */
class ReleaseIT {
  private static final String TOKEN = "a-token-that-stays-out-of-the-log";
  private static final String VERSION = System.getProperty("paystate.version");
  private static Path launcher;

  @TempDir Path folder;

  @BeforeAll
  static void unpack(@TempDir Path place) throws Exception {
    Path into = Files.createDirectory(place.resolve("with space"));
    Path archive = PaystateProcess.ROOT.resolve("app/target/paystate-" + VERSION + ".tar");
    Tools.run("", "tar", "-xf", archive.toString(), "-C", into.toString());
    launcher =
        Files.createSymbolicLink(
            place.resolve("paystate"), into.resolve("paystate-" + VERSION + "/bin/paystate"));
  }

  @Test
  void runsDev() {
    try (var dev =
        start(Map.of(), "dev", "--set=http.port=" + Ports.free(), "--kafka-port=0").awaitReady()) {
      var api = dev.api();

      api.post("/v1/payments", "{'paymentId':'order-1','amount':500,'currency':'KRW'}");
      api.post("/v1/payments/order-1/confirm", "{'paymentKey':'pk_1'}");

      assertEquals("DONE", api.get("/v1/payments/order-1?wait=20s").field("status"));
    }
  }

  @Test
  void runsOnAClusterAndExitsWhenItCannotRecover() throws Exception {
    String prefix = TestKafka.newPrefix();
    Files.writeString(
        folder.resolve("paystate.properties"),
        """
        kafka.bootstrap.servers=%s
        topics.prefix=%s
        topics.partitions=2
        http.host=127.0.0.1
        auth.tokens.shop.roles=merchant
        log.level=debug
        """
            .formatted(TestKafka.bootstrapServers(), prefix));
    var secret = Map.of("PAYSTATE_AUTH_TOKENS_SHOP_SECRET", TOKEN);
    String port = "--set=http.port=" + Ports.free();

    try (var run = start(secret, "run", "--config=paystate.properties", port).awaitReady();
        var admin = TestKafka.admin()) {
      String create = "{'paymentId':'order-1','amount':500,'currency':'KRW'}";
      assertEquals(401, run.api().post("/v1/payments", create).status());
      assertEquals(201, run.api().as(TOKEN).post("/v1/payments", create).status());

      admin.deleteTopics(List.of(prefix + "results")).all().get();

      assertEquals(1, run.awaitExit());
      assertTrue(run.output().contains("Paystate cannot go on"), run.output());
      assertFalse(run.output().contains(TOKEN));
    }
  }

  @Test
  void refusesToRunOpen() {
    try (var run = start(Map.of(), "run")) {
      assertEquals(2, run.awaitExit());
      assertTrue(run.output().startsWith("Paystate does not run without access control"));
    }
  }

  private PaystateProcess start(Map<String, String> environment, String... arguments) {
    return PaystateProcess.start(launcher, folder, environment, arguments);
  }
}
