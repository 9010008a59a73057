package io.paystate.app.cluster;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;

/** Waits for the admin client, which bounds each call itself. */
final class Answers {
  private Answers() {}

  /** The answer about one of several things that were asked about together. */
  static <K, T> T of(Map<K, KafkaFuture<T>> answers, K key) {
    return await(Objects.requireNonNull(answers.get(key)));
  }

  /** Throws Kafka's own exception, so that callers can catch the ones they expect. */
  static <T> T await(KafkaFuture<T> answer) {
    try {
      return answer.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : e;
    }
  }
}
