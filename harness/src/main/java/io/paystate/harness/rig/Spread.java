package io.paystate.harness.rig;

import java.util.List;

/** The median and the range of a few rounds. */
public record Spread(double median, double least, double most) {
  public static Spread of(List<Double> rounds) {
    List<Double> sorted = rounds.stream().sorted().toList();
    int last = sorted.size() - 1;
    double median = (sorted.get(last / 2) + sorted.get((last + 1) / 2)) / 2;
    return new Spread(median, sorted.get(0), sorted.get(last));
  }

  @Override
  public String toString() {
    return "%s (%s to %s)"
        .formatted(Report.number(median), Report.number(least), Report.number(most));
  }
}
