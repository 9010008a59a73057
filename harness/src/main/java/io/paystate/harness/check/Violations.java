package io.paystate.harness.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How often each promise was broken, with the first few cases. */
public final class Violations {
  private static final int EXAMPLES_OF_EACH = 5;

  private final Map<Promise, Long> counts = new EnumMap<>(Promise.class);
  private final List<String> examples = new ArrayList<>();

  void add(Promise promise, String subject, String what) {
    if (counts.merge(promise, 1L, Long::sum) <= EXAMPLES_OF_EACH) {
      examples.add(promise + " " + subject + ": " + what);
    }
  }

  public long of(Promise promise) {
    return counts.getOrDefault(promise, 0L);
  }

  public Set<Promise> broken() {
    return counts.keySet();
  }

  public List<String> examples() {
    return examples;
  }
}
