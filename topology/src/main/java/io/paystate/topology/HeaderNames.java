package io.paystate.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The record headers that Paystate reads and writes. */
final class HeaderNames {
  static final String TRACEPARENT = "traceparent";

  /** On an input written over HTTP: which request waits for the outcome, and who made it. */
  static final String REPLY = "paystate.reply";

  static final String ACTOR = "paystate.actor";

  static final String MARKER = "paystate.marker";

  /** On the control topic: where a record that was passed on was first written. */
  static final String ORIGIN = "paystate.origin";

  /** On the control topic: the value is a change to an order. */
  static final String ORDER = "paystate.order";

  static final String ERROR = "paystate.error";
  static final String TRUNCATED = "paystate.truncated";

  // The names that Streams' own dead-letter handlers use, so that the same tools read both.
  static final String ERROR_MESSAGE = "__streams.errors.message";
  static final String ERROR_TOPIC = "__streams.errors.topic";
  static final String ERROR_PARTITION = "__streams.errors.partition";
  static final String ERROR_OFFSET = "__streams.errors.offset";

  private HeaderNames() {}

  /** A header's text, or null if it is absent or longer than any that Paystate would use. */
  static @Nullable String text(Headers headers, String name, int maxBytes) {
    Header header = headers.lastHeader(name);
    byte[] value = header == null ? null : header.value();
    return value == null || value.length == 0 || value.length > maxBytes
        ? null
        : new String(value, UTF_8);
  }

  static void add(Headers headers, String name, @Nullable Object value) {
    if (value != null) {
      headers.add(name, value.toString().getBytes(UTF_8));
    }
  }
}
