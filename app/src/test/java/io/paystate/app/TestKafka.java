package io.paystate.app;

import io.paystate.app.broker.EmbeddedBroker;
import io.paystate.app.broker.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/**
 * The one real broker of this test JVM, started on first use: the one that the system property
 * {@code paystate.test.kafka} names, else a container if a Docker engine answers, else the embedded
 * broker. Tests keep apart by topic prefix.
 */
public final class TestKafka {
  private static final String IMAGE = "apache/kafka:4.4.0";
  private static String bootstrapServers;

  private TestKafka() {}

  public static synchronized String bootstrapServers() {
    if (bootstrapServers == null) {
      bootstrapServers = System.getProperty("paystate.test.kafka");
    }
    if (bootstrapServers == null) {
      bootstrapServers =
          DockerClientFactory.instance().isDockerAvailable() ? container() : embedded();
    }
    return bootstrapServers;
  }

  /** A value for {@code topics.prefix} that no other test has. */
  public static String newPrefix() {
    return "t" + UUID.randomUUID().toString().substring(0, 8) + ".";
  }

  public static Admin admin() {
    return Admin.create(client());
  }

  public static KafkaProducer<String, String> producer() {
    return new KafkaProducer<>(client(), new StringSerializer(), new StringSerializer());
  }

  /** Reads committed records from the start. It has no group: assign it its partitions. */
  public static KafkaConsumer<String, String> consumer() {
    var config = client();
    config.put("isolation.level", "read_committed");
    config.put("auto.offset.reset", "earliest");
    return new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
  }

  /** Every record that is committed now. */
  public static List<ConsumerRecord<String, String>> readAll(String topic) {
    try (var consumer = consumer()) {
      var partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      consumer.assign(partitions);
      var ends = consumer.endOffsets(partitions);
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(50)).forEach(records::add);
      }
      return records;
    }
  }

  private static Map<String, Object> client() {
    return new HashMap<>(Map.of("bootstrap.servers", bootstrapServers()));
  }

  private static String container() {
    // Testcontainers removes it when this JVM ends.
    var kafka =
        new KafkaContainer(IMAGE)
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
            .withEnv("KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS", "1")
            .withEnv("KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS", "1000");
    kafka.start();
    return kafka.getBootstrapServers();
  }

  private static String embedded() {
    try {
      Path folder = Files.createTempDirectory("paystate-kafka");
      var broker = EmbeddedBroker.start(folder, Ports.free(), Map.of());
      Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(broker, folder)));
      return broker.bootstrapServers();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void remove(EmbeddedBroker broker, Path folder) {
    broker.close();
    try {
      Utils.delete(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
