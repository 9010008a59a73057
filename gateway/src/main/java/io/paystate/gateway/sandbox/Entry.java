package io.paystate.gateway.sandbox;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One payment in the sandbox's books. Amounts are ISO 4217 minor units and times are epoch millis.
 *
 * @param number its position in the ledger
 * @param orderId empty if an intent was created without one
 * @param charged what the buyer paid, or 0
 */
record Entry(
    int number,
    Api api,
    String paymentKey,
    String orderId,
    String currency,
    long amount,
    long createdAt,
    Behaviour behaviour,
    State state,
    long charged,
    long chargedAt,
    List<Refund> refunds) {
  enum State {
    OPEN,
    /** A Stripe intent that awaits another card. */
    NEEDS_CARD,
    NEEDS_AUTHENTICATION,
    PROCESSING,
    CHARGED,
    FAILED
  }

  /** {@code movement} is its position among all charges and refunds. */
  record Refund(int movement, long amount, long at, Map<String, String> metadata) {}

  long refunded() {
    return refunds.stream().mapToLong(Refund::amount).sum();
  }

  long balance() {
    return charged - refunded();
  }

  boolean awaitsBuyer() {
    return state == State.OPEN || state == State.NEEDS_CARD || state == State.NEEDS_AUTHENTICATION;
  }

  Entry in(State next) {
    return with(behaviour, next, charged, chargedAt, refunds);
  }

  Entry paidWith(Behaviour card) {
    return with(card, state, charged, chargedAt, refunds);
  }

  Entry charge(long amountMinor, long now) {
    return with(behaviour, State.CHARGED, amountMinor, now, refunds);
  }

  Entry plus(Refund refund) {
    List<Refund> all = Stream.concat(refunds.stream(), Stream.of(refund)).toList();
    return with(behaviour, state, charged, chargedAt, all);
  }

  /** What comes of trying to charge this payment. */
  Entry attempt(long now) {
    return switch (behaviour) {
      case DECLINE -> in(api == Api.TOSS ? State.FAILED : State.NEEDS_CARD);
      case STUCK -> in(State.PROCESSING);
      case AUTHENTICATE -> api == Api.TOSS ? charge(amount, now) : in(State.NEEDS_AUTHENTICATION);
      case SILENT -> this;
      case WRONG_AMOUNT -> charge(amount + 100, now);
      default -> charge(amount, now);
    };
  }

  private Entry with(Behaviour card, State next, long taken, long takenAt, List<Refund> returned) {
    return new Entry(
        number,
        api,
        paymentKey,
        orderId,
        currency,
        amount,
        createdAt,
        card,
        next,
        taken,
        takenAt,
        returned);
  }
}
