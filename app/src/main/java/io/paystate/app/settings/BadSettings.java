package io.paystate.app.settings;

/** Settings that cannot be used. The message names the cause, and never a secret. */
public final class BadSettings extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadSettings(String message) {
    super(message);
  }
}
