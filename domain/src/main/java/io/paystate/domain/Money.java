package io.paystate.domain;

import java.math.BigDecimal;
import java.util.Currency;

/** A positive whole number of a currency's ISO 4217 minor units. */
public record Money(long amountMinor, String currency) {
  public Money {
    if (amountMinor <= 0) {
      throw new IllegalArgumentException("An amount must be positive, got " + amountMinor);
    }
  }

  /** As people read it: "1250 USD" on a timeline would pass for dollars. */
  @Override
  public String toString() {
    return BigDecimal.valueOf(amountMinor, digits(currency)).toPlainString() + " " + currency;
  }

  /** The decimal places of an ISO 4217 currency. */
  public static int digits(String currency) {
    return Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits());
  }
}
