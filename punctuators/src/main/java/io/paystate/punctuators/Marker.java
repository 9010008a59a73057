package io.paystate.punctuators;

/**
 * A record that a task sends to itself through the back of an input queue. When it comes back, the
 * task has read everything that was in that queue at {@code sentAt}.
 *
 * @param token tells this run of the task from earlier ones
 * @param owner the partition of the task that sent it
 * @param lane the queue that it goes through
 */
public record Marker(long token, int owner, Lane lane, long sentAt) {
  /** One partition of the requests topic or of the results topic. */
  public record Lane(int partition, boolean results) {
    int index() {
      return partition * 2 + (results ? 1 : 0);
    }
  }
}
