package io.paystate.app;

/** Something on this machine is in the way. The message says what, and what to do. */
public final class CannotStart extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CannotStart(String message) {
    super(message);
  }
}
