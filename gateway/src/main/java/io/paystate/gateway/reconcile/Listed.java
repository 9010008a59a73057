package io.paystate.gateway.reconcile;

import io.paystate.domain.Money;
import io.paystate.gateway.Transaction;

/** The sum of one payment key's rows in the gateway's list. Either side can lie outside it. */
record Listed(String paymentKey, String currency, long chargedMinor, long refundedMinor) {
  static Listed of(Transaction row) {
    long amount = row.money().amountMinor();
    return new Listed(
        row.paymentKey(),
        row.money().currency(),
        row.refund() ? 0 : amount,
        row.refund() ? amount : 0);
  }

  Listed plus(Listed other) {
    return new Listed(
        paymentKey,
        currency,
        chargedMinor + other.chargedMinor,
        refundedMinor + other.refundedMinor);
  }

  boolean hasCharge() {
    return chargedMinor > 0;
  }

  boolean isRepaid() {
    return refundedMinor >= chargedMinor;
  }

  /** The charge, or the refund if the charge is from before the period. */
  Money money() {
    return new Money(hasCharge() ? chargedMinor : refundedMinor, currency);
  }
}
