package io.paystate.harness.check;

/** What the checker holds a run to. */
public enum Promise {
  ONE_OUTCOME("Every acknowledged input has one outcome"),
  DRAWN_MOVES("Only drawn transitions occur"),
  VERSIONS("Versions have no gap or repeat"),
  COMMITTED_ONLY("Answers show committed, current state"),
  AT_MOST_ONCE("Charged and refunded at most once"),
  ON_TIME("No deadline fires early or falsely"),
  PROVEN_FAILURE("Nothing fails while it could be charged"),
  INCIDENTS("Each incident opens and closes once"),
  BOOKS("The books balance"),
  AGREEMENT("Queries, counts and changelog agree"),
  SETTLED("All end closed or before an operator");

  private final String words;

  Promise(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }
}
