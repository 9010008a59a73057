package io.paystate.app.client;

/** Ends a verb with a sentence and an {@link Exit} code. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int exitCode;

  Failure(int exitCode, String message) {
    super(message, null, false, false);
    this.exitCode = exitCode;
  }

  static Failure usage(String message) {
    return new Failure(Exit.USAGE, message);
  }

  int exitCode() {
    return exitCode;
  }
}
