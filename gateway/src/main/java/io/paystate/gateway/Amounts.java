package io.paystate.gateway;

import io.paystate.domain.Money;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts between ISO 4217 minor units and each gateway's own. Nothing is ever rounded. */
public final class Amounts {
  /** The largest amount that the results topic accepts. */
  private static final BigDecimal LARGEST = BigDecimal.valueOf((1L << 53) - 1);

  // ISK and UGX have no minor unit either, but Stripe wants them with two zeros.
  private static final Set<String> STRIPE_WHOLE =
      Set.of(
          "BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF",
          "XOF", "XPF");
  private static final Set<String> STRIPE_THOUSANDTHS = Set.of("BHD", "JOD", "KWD", "OMR", "TND");

  private Amounts() {}

  /** Whole won, or dollars with decimals, as Toss counts. */
  public static BigDecimal major(long amountMinor, String currency) {
    return BigDecimal.valueOf(amountMinor, digits(currency));
  }

  /**
   * Reads an amount in major units.
   *
   * @throws IllegalArgumentException unless it is a positive whole number of minor units
   */
  public static Money ofMajor(BigDecimal amount, String currency) {
    String code = currency.toUpperCase(Locale.ROOT);
    // The bounds come first: 1e999999999 is short to write and dear to expand.
    if (amount.signum() > 0 && amount.compareTo(LARGEST) <= 0) {
      BigDecimal minor = amount.scaleByPowerOfTen(digits(code)).stripTrailingZeros();
      if (minor.scale() <= 0 && minor.compareTo(LARGEST) <= 0) {
        return new Money(minor.longValueExact(), code);
      }
    }
    throw new IllegalArgumentException("Not an amount of " + code);
  }

  /** An amount as people read it, such as 10.50 USD. */
  public static String show(Money money) {
    return major(money.amountMinor(), money.currency()).toPlainString() + " " + money.currency();
  }

  public static long stripe(long amountMinor, String currency) {
    return major(amountMinor, currency).movePointRight(stripeDigits(currency)).longValueExact();
  }

  public static Money ofStripe(long amount, String currency) {
    return ofMajor(
        BigDecimal.valueOf(amount, stripeDigits(currency.toUpperCase(Locale.ROOT))), currency);
  }

  static @Nullable String stripeObjection(Money money) {
    // Even in a currency of thousandths, Stripe charges whole hundredths.
    int finest = Math.min(2, stripeDigits(money.currency()));
    long step = (long) Math.pow(10, Math.max(0, digits(money.currency()) - finest));
    return money.amountMinor() % step == 0
        ? null
        : "Stripe takes %s in multiples of %d minor units, got %d"
            .formatted(money.currency(), step, money.amountMinor());
  }

  private static int stripeDigits(String currency) {
    return STRIPE_WHOLE.contains(currency) ? 0 : STRIPE_THOUSANDTHS.contains(currency) ? 3 : 2;
  }

  private static int digits(String currency) {
    int digits = Currency.getInstance(currency).getDefaultFractionDigits();
    if (digits < 0) {
      throw new IllegalArgumentException(currency + " is not a currency that buyers pay in");
    }
    return digits;
  }
}
