package io.paystate.app;

/** Something on this machine is in the way. The message says what, and what to do. */
final class CannotStart extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CannotStart(String message) {
    super(message);
  }
}
