package io.paystate.app.cluster;

import static io.paystate.app.cluster.Answers.await;

import io.paystate.app.cluster.Finding.Level;
import io.paystate.topology.EngineSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The user's Kafka cluster, as start-up and {@code paystate check} see it. */
public final class Cluster {
  private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);

  /** Long enough for a leader election, short enough to wait for at a terminal. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final EngineSettings settings;

  public Cluster(EngineSettings settings) {
    this.settings = settings;
  }

  /** Looks at the brokers, topics and permissions, and creates no topic. */
  public List<Finding> check() {
    return withAdmin(admin -> inspect(admin, new TopicSetup(admin, settings)));
  }

  /**
   * Creates the missing topics, logs what is unsafe, and throws if anything is unusable.
   *
   * @param replication null for three copies, or one on each broker of a smaller cluster
   */
  public void prepare(@Nullable Integer replication) {
    List<Finding> findings =
        withAdmin(
            admin -> {
              TopicSetup topics = new TopicSetup(admin, settings);
              List<Finding> failures = topics.createMissing(replication);
              if (!failures.isEmpty()) {
                return failures;
              }
              List<Finding> found = inspect(admin, topics);
              topics
                  .changelog()
                  .ifPresent(log -> found.addAll(StateFolder.bind(settings, log.topicId())));
              return found;
            });
    List<Finding> errors = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding.level() == Level.ERROR) {
        errors.add(finding);
      } else if (finding.level() == Level.WARNING) {
        LOG.warn("{}", finding);
      }
    }
    if (!errors.isEmpty()) {
      throw new UnusableCluster(errors);
    }
  }

  private List<Finding> inspect(Admin admin, TopicSetup topics) {
    List<Finding> findings = new ArrayList<>(topics.inspect());
    findings.addAll(new BrokerCheck(admin, settings.topics()).inspect());
    return findings;
  }

  private List<Finding> withAdmin(Function<Admin, List<Finding>> work) {
    Map<String, Object> config = new HashMap<>(settings.kafka());
    Object patience =
        config.computeIfAbsent("default.api.timeout.ms", key -> "" + PATIENCE.toMillis());
    config.put("request.timeout.ms", patience);
    try (Admin admin = Admin.create(config)) {
      await(admin.describeCluster().nodes());
      return work.apply(admin);
    } catch (KafkaException e) {
      return List.of(explain(e));
    }
  }

  private Finding explain(KafkaException failure) {
    String kafka = "Kafka at " + settings.kafka().get("bootstrap.servers");
    String cause = ExceptionUtils.getRootCause(failure).getMessage();
    if (failure instanceof TimeoutException) {
      return Finding.error(
          kafka + " did not answer in time.",
          "Check kafka.bootstrap.servers, that kafka.security.protocol matches the listener,"
              + " and that the addresses which the brokers advertise can be reached from here.");
    }
    if (failure instanceof SaslAuthenticationException) {
      return Finding.error(
          "%s refused the sign-in (%s).".formatted(kafka, cause),
          "Check kafka.sasl.mechanism and kafka.sasl.jaas.config.");
    }
    if (failure instanceof SslAuthenticationException) {
      return Finding.error(
          "The TLS handshake with %s failed (%s).".formatted(kafka, cause),
          "Check kafka.ssl.truststore.location and .type, and that the certificate names the host.");
    }
    return Finding.error(
        "Cannot use %s (%s).".formatted(kafka, cause), "Check the kafka.* settings.");
  }
}
