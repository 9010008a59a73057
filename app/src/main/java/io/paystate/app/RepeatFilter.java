package io.paystate.app;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Lets each warning of a library through once in a while. With a broker down, every Kafka client
 * says so several times a second, and buries what Paystate has to say.
 */
public final class RepeatFilter extends Filter<ILoggingEvent> {
  private static final Duration WINDOW = Duration.ofSeconds(30);
  private static final int MOST_REMEMBERED = 1000;

  private final Set<String> seen = new HashSet<>();
  private long window;

  @Override
  public synchronized FilterReply decide(ILoggingEvent event) {
    if (!Level.WARN.equals(event.getLevel()) || event.getLoggerName().startsWith("io.paystate")) {
      return FilterReply.NEUTRAL;
    }
    long now = event.getTimeStamp() / WINDOW.toMillis();
    if (now != window || seen.size() >= MOST_REMEMBERED) {
      window = now;
      seen.clear();
    }
    return seen.add(event.getMessage()) ? FilterReply.NEUTRAL : FilterReply.DENY;
  }
}
