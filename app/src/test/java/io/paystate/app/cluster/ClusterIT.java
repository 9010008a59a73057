package io.paystate.app.cluster;

import static java.util.stream.Collectors.toMap;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.paystate.app.TestKafka;
import io.paystate.app.settings.Settings;
import io.paystate.topology.Topics;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClusterIT {
  private final Topics topics = new Topics(TestKafka.newPrefix());
  @AutoClose private final Admin admin = TestKafka.admin();

  @Test
  void checkCreatesNothingAndInstancesThatStartTogetherCreateEverything() throws Exception {
    assertTrue(cluster(2).check().toString().contains("`paystate run` creates them"));
    assertEquals(0, topicCount());

    IntStream.range(0, 3).parallel().forEach(instance -> cluster(2).prepare(null));

    assertEquals(TopicSpec.all(topics).size(), topicCount());
    assertEquals(
        List.of(),
        cluster(2).check().stream()
            .filter(found -> found.fix().contains("kafka-configs"))
            .toList());
  }

  @Test
  void refusesATopicThatAProducerHadCreatedAndAddsNoOther() throws Exception {
    var plain = new NewTopic(topics.prefix() + "requests", 2, (short) 1);
    admin.createTopics(List.of(plain)).all().get();
    await().until(() -> topicCount() == 1);

    assertRefused(cluster(2), "--add-config message.timestamp.type=LogAppendTime");
    assertEquals(1, topicCount());
  }

  @Test
  void refusesAChangedPartitionCountEvenIfEveryTopicWasChangedToo() throws Exception {
    cluster(2).prepare(null);
    storePayments();
    cluster(2).prepare(null);

    assertRefused(cluster(3), "topics.partitions is 3, but " + topics.prefix() + "requests has 2");

    admin
        .createPartitions(
            TopicSpec.all(topics).stream()
                .collect(toMap(TopicSpec::name, topic -> NewPartitions.increaseTo(3))))
        .all()
        .get();
    assertRefused(cluster(3), "were stored with another partition count");
  }

  @Test
  void refusesToStartEmptyWhereThereWerePayments() throws Exception {
    cluster(2).prepare(null);
    storePayments();

    admin.deleteTopics(List.of(topics.changelog())).all().get();
    await().until(() -> !admin.listTopics().names().get().contains(topics.changelog()));

    assertRefused(cluster(2), "Starting would forget them all");
  }

  @Test
  void saysSoWhenKafkaDoesNotAnswer() throws Exception {
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      var settings =
          Map.of("kafka.bootstrap.servers", address, "kafka.default.api.timeout.ms", "300");

      assertRefused(cluster(settings), "Kafka at " + address + " did not answer in time");
    }
  }

  private void storePayments() {
    try (var producer = TestKafka.producer()) {
      for (int n = 0; n < 20; n++) {
        var unused = producer.send(new ProducerRecord<>(topics.state(), "order-" + n, "{}"));
        unused = producer.send(new ProducerRecord<>(topics.changelog(), "order-" + n, "{}"));
      }
    }
  }

  private long topicCount() throws Exception {
    return admin.listTopics().names().get().stream()
        .filter(name -> name.startsWith(topics.prefix()))
        .count();
  }

  /** A broker shows a change to a topic a moment after the controller has made it. */
  private static void assertRefused(Cluster cluster, String words) {
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> {
              var error = assertThrows(UnusableCluster.class, () -> cluster.prepare(null));
              assertTrue(error.getMessage().contains(words), error.getMessage());
            });
  }

  private Cluster cluster(int partitions) {
    return cluster(Map.of("topics.partitions", String.valueOf(partitions)));
  }

  private Cluster cluster(Map<String, String> more) {
    Map<String, String> settings = new HashMap<>(more);
    settings.putIfAbsent("kafka.bootstrap.servers", TestKafka.bootstrapServers());
    settings.put("topics.prefix", topics.prefix());
    settings.put("http.host", "127.0.0.1");
    return new Cluster(Settings.of(settings).engine());
  }
}
