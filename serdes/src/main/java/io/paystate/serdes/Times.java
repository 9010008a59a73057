package io.paystate.serdes;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the times that callers give. */
public final class Times {
  public static final String WANTED =
      "an ISO 8601 time with an offset, such as 2027-01-04T14:03:11+09:00";

  private static final DateTimeFormatter ISO_8601 =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  /** Returns null unless the text is {@link #WANTED}. */
  public static @Nullable Instant parse(String text) {
    try {
      // RFC 3339 allows a space for the T, and databases print one.
      OffsetDateTime time =
          OffsetDateTime.parse(text.replace(' ', 'T'), ISO_8601)
              .withOffsetSameInstant(ZoneOffset.UTC);
      return time.getYear() < 1 || time.getYear() > 9998 ? null : time.toInstant();
    } catch (DateTimeException e) {
      return null;
    }
  }
}
