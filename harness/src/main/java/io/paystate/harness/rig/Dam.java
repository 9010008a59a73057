package io.paystate.harness.rig;

import static io.paystate.domain.Status.DONE;
import static io.paystate.harness.rig.Rig.TOPICS;

import io.paystate.serdes.Channel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Holds input back from a running processor, so that it can be timed on a full backlog with a warm
 * JVM and no producer beside it. A read_committed consumer cannot pass an open transaction.
 */
public final class Dam {
  private final List<KafkaProducer<byte[], byte[]>> gates;

  public Dam(Brokers brokers) {
    // Requests are let go first, so that no result overtakes its confirm.
    gates = List.of(gate(brokers, Channel.REQUESTS), gate(brokers, Channel.RESULTS));
  }

  /** Lets the input through, and returns the rate at which these payments became DONE. */
  public double release(Instance paystate, int payments) {
    long before = paystate.count(DONE);
    long start = System.nanoTime();
    for (KafkaProducer<byte[], byte[]> gate : gates) {
      gate.abortTransaction();
      gate.close();
    }
    long done = Wait.progress("Processing", payments, () -> paystate.count(DONE) - before);
    return done * 1e9 / (System.nanoTime() - start);
  }

  private static KafkaProducer<byte[], byte[]> gate(Brokers brokers, Channel channel) {
    String topic = TOPICS.input(channel);
    KafkaProducer<byte[], byte[]> gate =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                brokers.bootstrap(),
                "transactional.id",
                "dam-" + topic,
                "transaction.timeout.ms",
                (int) Duration.ofMinutes(15).toMillis()),
            new ByteArraySerializer(),
            new ByteArraySerializer());
    gate.initTransactions();
    gate.beginTransaction();
    for (TopicPartition partition : brokers.partitionsOf(topic)) {
      Wait.result(gate.send(new ProducerRecord<>(topic, partition.partition(), null, new byte[0])));
    }
    return gate;
  }
}
