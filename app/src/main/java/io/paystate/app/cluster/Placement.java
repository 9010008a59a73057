package io.paystate.app.cluster;

import io.paystate.topology.EngineSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;

/**
 * Notices a partition count that was raised everywhere at once, setting included. Kafka keeps no
 * trace of the old count, but the oldest payments then lie where their ids no longer lead.
 */
final class Placement {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private Placement() {}

  static List<Finding> check(EngineSettings settings) {
    Map<String, Object> config = new HashMap<>(settings.kafka());
    config.put("auto.offset.reset", "earliest");
    config.put("max.poll.records", 10_000);
    config.put("max.partition.fetch.bytes", 64 << 10);
    config.put("fetch.max.wait.ms", 10);
    var bytes = new ByteArrayDeserializer();
    try (var consumer = new KafkaConsumer<>(config, bytes, bytes)) {
      consumer.assign(
          IntStream.range(0, settings.partitions())
              .mapToObj(partition -> new TopicPartition(settings.topics().state(), partition))
              .toList());
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(PATIENCE)) {
        if (Utils.toPositive(Utils.murmur2(record.key())) % settings.partitions()
            != record.partition()) {
          return List.of(
              Finding.error(
                  "The payments on %s were stored with another partition count than %d."
                      .formatted(record.topic(), settings.partitions()),
                  "Paystate could not find them again. Restore the topics with their first count,"
                      + " or begin anew under another topics.prefix."));
        }
      }
    }
    return List.of();
  }
}
