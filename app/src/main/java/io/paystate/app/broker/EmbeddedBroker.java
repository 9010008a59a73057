package io.paystate.app.broker;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.Feature;
import org.apache.kafka.server.common.MetadataVersion;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One KRaft node, broker and controller at once, that listens on loopback and keeps its data. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedBroker.class);

  /** Fixed, so that a folder can be opened again and several nodes can form one quorum. */
  private static final String CLUSTER_ID = "cGF5c3RhdGUtZW1iZWRkZQ";

  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /**
   * Formats the folder if it is new, and returns once the broker takes requests.
   *
   * @param overrides broker properties that replace the defaults. The listeners are named {@code
   *     CLIENT} and {@code CONTROLLER}. A member of a quorum sets {@code node.id}, {@code
   *     listeners}, {@code controller.quorum.voters} and the replication factors.
   */
  public static EmbeddedBroker start(Path folder, int port, Map<String, String> overrides) {
    Map<String, String> properties = defaults(folder, port, Ports.free());
    properties.putAll(overrides);
    KafkaConfig config = new KafkaConfig(properties, false);
    format(folder, config.nodeId());
    KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
    server.startup();
    return new EmbeddedBroker(server, port);
  }

  public String bootstrapServers() {
    return Ports.LOOPBACK + ":" + port;
  }

  /**
   * Removes the members of the groups that start with a prefix. After {@code kill -9} they are
   * still listed, and the next process would wait for their sessions to run out.
   */
  public void emptyGroups(String prefix) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers()))) {
      // The list is empty until the coordinator has loaded. This call waits for that.
      admin.listConsumerGroupOffsets(prefix).all().get();
      for (GroupListing group : admin.listGroups().all().get()) {
        if (group.groupId().startsWith(prefix)
            && !group.groupState().equals(Optional.of(GroupState.EMPTY))) {
          var everyone = new RemoveMembersFromConsumerGroupOptions();
          admin.removeMembersFromConsumerGroup(group.groupId(), everyone).all().get();
        }
      }
    } catch (ExecutionException | IllegalArgumentException e) {
      LOG.debug("The members will time out instead", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static Map<String, String> defaults(Path folder, int port, int controllerPort) {
    String controller = Ports.LOOPBACK + ":" + controllerPort;
    Map<String, String> broker = new HashMap<>();
    broker.put("process.roles", "broker,controller");
    broker.put("node.id", "1");
    broker.put("log.dirs", folder.toAbsolutePath().toString());
    broker.put(
        "listeners", "CLIENT://%s:%d,CONTROLLER://%s".formatted(Ports.LOOPBACK, port, controller));
    broker.put("listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT");
    broker.put("inter.broker.listener.name", "CLIENT");
    broker.put("controller.listener.names", "CONTROLLER");
    broker.put("controller.quorum.voters", "1@" + controller);
    broker.put("auto.create.topics.enable", "false");

    // One copy and one partition of each internal topic: they are ready in a moment.
    broker.put("offsets.topic.replication.factor", "1");
    broker.put("offsets.topic.num.partitions", "1");
    broker.put("transaction.state.log.replication.factor", "1");
    broker.put("transaction.state.log.min.isr", "1");
    broker.put("transaction.state.log.num.partitions", "1");

    // A folder may lie unused for longer than the week after which Kafka forgets what was read.
    broker.put("offsets.retention.minutes", String.valueOf(Duration.ofDays(3650).toMinutes()));

    // What a quick failover needs from any broker; see docs/operations.md.
    broker.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
    broker.put("group.initial.rebalance.delay.ms", "0");
    broker.put("group.min.session.timeout.ms", "1000");

    // After kill -9 the controller refuses the new process until the old one's session runs out.
    broker.put("broker.session.timeout.ms", "2000");
    broker.put("broker.heartbeat.interval.ms", "400");

    // The broker shares a heap and a few cores with the processor.
    broker.put("log.cleaner.dedupe.buffer.size", String.valueOf(16 << 20));
    broker.put("num.network.threads", "2");
    broker.put("num.io.threads", "4");
    broker.put("background.threads", "2");
    broker.put("metric.reporters", "");
    return broker;
  }

  private static void format(Path folder, int nodeId) {
    String directory = folder.toAbsolutePath().toString();
    try {
      new Formatter()
          .setPrintStream(
              new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
          .setNodeId(nodeId)
          .setClusterId(CLUSTER_ID)
          .setDirectories(List.of(directory))
          .setMetadataLogDirectory(directory)
          .setControllerListenerName("CONTROLLER")
          .setSupportedFeatures(Feature.PRODUCTION_FEATURES)
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .setIgnoreFormatted(true)
          .run();
    } catch (Exception e) {
      throw new IllegalStateException("Cannot prepare Kafka's folder " + directory, e);
    }
  }
}
