package io.paystate.app.cluster;

/** Something that a check saw, with what to do about it. */
public record Finding(Level level, String problem, String fix) {
  public enum Level {
    /** Worth knowing. */
    NOTE,
    /** Paystate runs, with less safety than it should have. */
    WARNING,
    /** Paystate refuses to start. */
    ERROR
  }

  public static Finding note(String problem, String fix) {
    return new Finding(Level.NOTE, problem, fix);
  }

  public static Finding warning(String problem, String fix) {
    return new Finding(Level.WARNING, problem, fix);
  }

  public static Finding error(String problem, String fix) {
    return new Finding(Level.ERROR, problem, fix);
  }

  @Override
  public String toString() {
    return problem + " " + fix;
  }
}
