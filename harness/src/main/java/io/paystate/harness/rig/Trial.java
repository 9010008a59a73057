package io.paystate.harness.rig;

import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/** A command that gets a rig, and ends with a table and an exit code. */
public abstract class Trial implements Callable<Integer> {
  @Option(names = "--keep-logs", description = "Keep the processes' logs even if all goes well.")
  private boolean keepLogs;

  protected final Report report = new Report();

  protected abstract void run(Rig rig) throws Exception;

  @Override
  public final Integer call() throws Exception {
    try (Rig rig = new Rig()) {
      boolean finished = false;
      try {
        run(rig);
        finished = true;
      } finally {
        if (!finished) {
          report.check("The run", "reaches its end", "broke off", false);
        }
        if (keepLogs || !report.isMet()) {
          rig.keepLogs();
        }
        System.out.println(report);
      }
    }
    return report.isMet() ? 0 : 1;
  }
}
