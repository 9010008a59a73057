package io.paystate.topology.store;

/** This instance cannot answer for a partition just now. Ask again; never read it as "none". */
public final class NotServing extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NotServing(int partition) {
    super(
        "Partition " + partition + " is starting or moving between instances", null, false, false);
  }
}
