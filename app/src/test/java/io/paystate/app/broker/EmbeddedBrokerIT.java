package io.paystate.app.broker;

import static org.apache.kafka.clients.consumer.CloseOptions.GroupMembershipOperation.REMAIN_IN_GROUP;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerIT {
  @Test
  void keepsItsDataWhenStartedOnAnotherPort(@TempDir Path folder) throws Exception {
    try (var broker = EmbeddedBroker.start(folder, Ports.free(), Map.of());
        var admin = admin(broker)) {
      admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1))).all().get();
    }

    try (var broker = EmbeddedBroker.start(folder, Ports.free(), Map.of());
        var admin = admin(broker)) {
      assertEquals(Set.of("kept"), admin.listTopics().names().get());
    }
  }

  @Test
  void emptiesItsOwnGroupsRightAfterARestart(@TempDir Path folder) throws Exception {
    try (var broker = EmbeddedBroker.start(folder, Ports.free(), Map.of());
        var admin = admin(broker)) {
      admin.createTopics(List.of(new NewTopic("input", 1, (short) 1))).all().get();
      abandonAMember(broker, "own-worker");
      abandonAMember(broker, "other");
    }

    try (var broker = EmbeddedBroker.start(folder, Ports.free(), Map.of());
        var admin = admin(broker)) {
      broker.emptyGroups("own");

      var groups = admin.describeConsumerGroups(List.of("own-worker", "other")).all().get();
      assertEquals(0, groups.get("own-worker").members().size());
      assertEquals(1, groups.get("other").members().size());
    }
  }

  private static void abandonAMember(EmbeddedBroker broker, String group) {
    var bytes = new ByteArrayDeserializer();
    var consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", broker.bootstrapServers(), "group.id", group),
            bytes,
            bytes);
    consumer.subscribe(List.of("input"));
    for (int polls = 0; polls < 600 && consumer.assignment().isEmpty(); polls++) {
      consumer.poll(Duration.ofMillis(50));
    }
    assertEquals(1, consumer.assignment().size());
    consumer.close(CloseOptions.groupMembershipOperation(REMAIN_IN_GROUP));
  }

  private static Admin admin(EmbeddedBroker broker) {
    return Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
  }
}
