package io.paystate.topology.store;

import io.paystate.domain.Payment;
import io.paystate.domain.Status;
import io.paystate.domain.Terms;
import org.jspecify.annotations.Nullable;

/**
 * A stored value, and what the indexes need from it. It keeps no {@link Payment}: a transaction
 * holds thousands of writes, and the collector would copy every one.
 */
final class Write {
  final byte[] value;

  /** Null unless the value is a payment. */
  final @Nullable Sketch sketch;

  /** The payment's committed status. */
  final Status before;

  final @Nullable String orderId;

  private Write(byte[] value, @Nullable Sketch sketch, Status before, @Nullable String orderId) {
    this.value = value;
    this.sketch = sketch;
    this.before = before;
    this.orderId = orderId;
  }

  static Write of(Status before, Payment payment, byte[] value) {
    Terms terms = payment.terms();
    return new Write(value, Sketch.of(payment), before, terms == null ? null : terms.orderId());
  }

  static Write of(byte[] value) {
    return new Write(value, null, Status.ABSENT, null);
  }
}
