package io.paystate.app.broker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Ports on this machine. */
public final class Ports {
  public static final String LOOPBACK = "127.0.0.1";

  private Ports() {}

  /** A loopback port that nothing listens on at this moment. */
  public static int free() {
    try {
      return probe(LOOPBACK, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Listens on an address and lets it go again, to learn early whether that is possible. */
  public static int probe(String host, int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(host, port));
      return socket.getLocalPort();
    }
  }
}
