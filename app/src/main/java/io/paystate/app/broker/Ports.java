package io.paystate.app.broker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Ports on this machine. */
public final class Ports {
  public static final String LOOPBACK = "127.0.0.1";

  // Below the ports that the kernel hands out, since it could give ours away before we listen.
  private static final int FIRST = 12_000;
  private static final int COUNT = 20_000;
  private static final int TRIES = 100;

  private static int next = ThreadLocalRandom.current().nextInt(COUNT);

  private Ports() {}

  /** A loopback port that nothing listens on, and that this process has not just been given. */
  public static synchronized int free() {
    for (int tries = 1; ; tries++) {
      next = (next + 1) % COUNT;
      try {
        probe(LOOPBACK, FIRST + next);
        return FIRST + next;
      } catch (IOException taken) {
        if (tries == TRIES) {
          throw new UncheckedIOException("Found no free port on " + LOOPBACK, taken);
        }
      }
    }
  }

  /** Listens on an address and lets it go again, to learn early whether that is possible. */
  public static void probe(String host, int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(host, port));
    }
  }
}
