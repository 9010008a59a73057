package io.paystate.app;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ExitCode;

/** The running parts of a process, which close in the reverse of the order that they came in. */
public final class Lifetime implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);

  /** Below the 30 s that Kubernetes waits. Nothing is lost by stopping short. */
  private static final Duration LONGEST_SHUTDOWN = Duration.ofSeconds(25);

  private final Deque<AutoCloseable> parts = new ArrayDeque<>();
  private boolean closed;

  /** A lifetime that ends when the JVM exits, on a signal or otherwise. */
  static Lifetime ofThisProcess() {
    Lifetime lifetime = new Lifetime();
    Runtime.getRuntime().addShutdownHook(new Thread(lifetime::closeOrHalt, "shutdown"));
    return lifetime;
  }

  /** A part that comes after the end, because a signal arrived during start-up, closes at once. */
  public synchronized <T extends AutoCloseable> T add(T part) {
    parts.push(part);
    if (closed) {
      close();
      throw new CannotStart("Stopped while starting.");
    }
    return part;
  }

  @Override
  public synchronized void close() {
    closed = true;
    while (!parts.isEmpty()) {
      AutoCloseable part = parts.pop();
      try {
        part.close();
      } catch (Exception e) {
        LOG.warn("Could not close {} cleanly", part.getClass().getSimpleName(), e);
      }
    }
  }

  private void closeOrHalt() {
    CompletableFuture.delayedExecutor(LONGEST_SHUTDOWN.toSeconds(), TimeUnit.SECONDS, Runnable::run)
        .execute(
            () -> {
              LOG.error("Still not stopped after {} s; halting", LONGEST_SHUTDOWN.toSeconds());
              Runtime.getRuntime().halt(ExitCode.SOFTWARE);
            });
    close();
  }
}
