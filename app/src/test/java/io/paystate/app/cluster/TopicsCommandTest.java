package io.paystate.app.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.paystate.app.Tools;
import io.paystate.app.Verb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicsCommandTest {
  @Test
  void printsAScriptThatHandsKafkasToolsEachWordUnchanged(@TempDir Path tools) throws Exception {
    for (String tool : List.of("kafka-topics.sh", "kafka-acls.sh")) {
      Files.setPosixFilePermissions(
          Files.writeString(tools.resolve(tool), "#!/bin/sh\nIFS='|'; echo \"$*\"\n"),
          PosixFilePermissions.fromString("rwx------"));
    }
    var settings = Map.of("topics.prefix", "shop.", "http.host", "127.0.0.1");
    String script = Verb.run(settings, "topics", "--principal=CN=O'Neil $(x), O=Shop").out();

    List<String> calls =
        Tools.run(script, "env", "PATH=" + tools, "/bin/sh", "-s", "--", "-b").lines().toList();

    assertEquals(
        "-b|--create|--if-not-exists|--topic|shop.requests|--partitions|6|--replication-factor|3"
            + "|--config|cleanup.policy=delete|--config|max.message.bytes=1048588"
            + "|--config|message.timestamp.type=LogAppendTime|--config|min.insync.replicas=2"
            + "|--config|retention.bytes=-1|--config|retention.ms=2592000000"
            + "|--config|unclean.leader.election.enable=false",
        calls.get(0));
    assertTrue(
        calls.contains(
            "-b|--add|--allow-principal|User:CN=O'Neil $(x), O=Shop|--group|shop.processor"
                + "|--resource-pattern-type|prefixed|--operation|Read"),
        calls.toString());
  }
}
