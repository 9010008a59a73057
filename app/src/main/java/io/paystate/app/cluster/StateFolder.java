package io.paystate.app.cluster;

import io.paystate.topology.EngineSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.kafka.common.Uuid;

/**
 * Ties a state folder to the changelog that it is a copy of. Streams goes by name and offset alone,
 * and would serve another cluster's payments from a folder that was used there.
 */
final class StateFolder {
  private StateFolder() {}

  static List<Finding> bind(EngineSettings settings, Uuid changelogId) {
    Path stores = settings.stateDir().toAbsolutePath().resolve(settings.topics().applicationId());
    Path file = stores.resolve("changelog-id");
    try {
      if (!Files.exists(file)) {
        Path draft = Files.createDirectories(stores).resolve("changelog-id.new");
        Files.writeString(draft, changelogId.toString());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      }
      if (Files.readString(file).equals(changelogId.toString())) {
        return List.of();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of(
        Finding.error(
            "%s was filled from another cluster, or before the topics were recreated."
                .formatted(stores),
            "If this is the right cluster, delete that folder or choose another state-dir."));
  }
}
