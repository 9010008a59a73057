package io.paystate.harness.faults;

import io.paystate.harness.rig.Rig;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that can be filled to the last byte. Mounting it needs root on Linux. */
final class SmallDisk implements AutoCloseable {
  private final Path folder;
  private final boolean mounted;

  SmallDisk(Path folder) {
    this.folder = folder;
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    mounted = succeeds("mount", "-t", "tmpfs", "-o", "size=768m", "tmpfs", folder.toString());
  }

  Path folder() {
    return folder;
  }

  boolean canBeFilled() {
    return mounted;
  }

  void fill() {
    if (!mounted) {
      throw new IllegalStateException("Filling " + folder + " would fill the machine's own disk");
    }
    byte[] block = new byte[1 << 20];
    try (OutputStream filler = Files.newOutputStream(folder.resolve("filler"))) {
      while (true) {
        filler.write(block);
      }
    } catch (IOException full) {
      // That is the aim.
    }
  }

  void free() {
    Rig.delete(folder.resolve("filler"));
  }

  @Override
  public void close() {
    if (mounted) {
      succeeds("umount", "--lazy", folder.toString());
    }
  }

  private static boolean succeeds(String... command) {
    try {
      return new ProcessBuilder(command).start().onExit().join().exitValue() == 0;
    } catch (IOException noSuchProgram) {
      return false;
    }
  }
}
