package io.paystate.harness.rig;

import io.paystate.app.broker.EmbeddedBroker;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** A broker's process: {@code FOLDER PORT key=value...}. */
public final class BrokerMain {
  @Parameters(index = "0")
  private Path folder;

  @Parameters(index = "1")
  private int port;

  @Parameters(index = "2..*")
  private Map<String, String> properties;

  private BrokerMain() {}

  public static void main(String[] args) {
    BrokerMain main = CommandLine.populateCommand(new BrokerMain(), args);
    EmbeddedBroker broker = EmbeddedBroker.start(main.folder, main.port, main.properties);
    Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
  }
}
