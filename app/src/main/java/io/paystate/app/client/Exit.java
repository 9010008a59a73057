package io.paystate.app.client;

/** What a verb's exit code tells a script. */
final class Exit {
  static final int OK = 0;
  static final int REFUSED = 1;
  static final int USAGE = 2;
  static final int NO_ANSWER = 3;
  static final int NOT_ALLOWED = 4;

  private Exit() {}
}
