package io.paystate.app;

import io.paystate.app.broker.Ports;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Makes sure of a port or a folder before anything slow starts, and explains if it is taken. */
final class Claims {
  private Claims() {}

  /** Returns the port, or a free one in place of 0. */
  static int port(String host, int port, String option) {
    if (port == 0) {
      return Ports.free();
    }
    try {
      Ports.probe(host, port);
      return port;
    } catch (IOException | IllegalArgumentException e) {
      throw new CannotStart(
          "Cannot listen on port %d of %s (%s). Stop what uses it, or choose another with %s."
              .formatted(port, host, e.getMessage(), option));
    }
  }

  /** Holds a folder until the result is closed or the process ends, however it ends. */
  static AutoCloseable folder(Path folder, String option) {
    Path absolute = folder.toAbsolutePath().normalize();
    Path file = absolute.resolve("paystate.pid");
    try {
      Files.createDirectories(absolute);
      FileChannel lock =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw new CannotStart(
            "Paystate is already running on %s, as process %s. Stop it, or choose another folder with %s."
                .formatted(absolute, Files.readString(file).strip(), option));
      }
      String pid = ProcessHandle.current().pid() + "\n";
      lock.truncate(0).write(ByteBuffer.wrap(pid.getBytes(StandardCharsets.UTF_8)));
      return lock;
    } catch (IOException e) {
      throw new CannotStart(
          "Cannot write to %s (%s). Choose another folder with %s.".formatted(absolute, e, option));
    }
  }
}
