package io.paystate.app.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options of every command that reads settings. */
public final class SettingsOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A file of key=value lines. May be repeated; a later file wins.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "One setting. It wins over PAYSTATE_* variables, which win over files.")
  private List<String> assignments = new ArrayList<>();

  /** What the user gave, by key. */
  public Map<String, String> given() {
    return Sources.read(files, System.getenv(), assignments);
  }

  public Settings read() {
    return Settings.of(given());
  }
}
