package io.paystate.domain;

/** A positive whole number of a currency's ISO 4217 minor units. */
public record Money(long amountMinor, String currency) {
  public Money {
    if (amountMinor <= 0) {
      throw new IllegalArgumentException("An amount must be positive, got " + amountMinor);
    }
  }

  @Override
  public String toString() {
    return amountMinor + " " + currency;
  }
}
