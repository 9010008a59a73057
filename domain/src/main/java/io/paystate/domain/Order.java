package io.paystate.domain;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The payments made for one {@code orderId}.
 *
 * @param attempts how many were created
 * @param paidBy those that are DONE, oldest first
 */
public record Order(int attempts, List<String> paidBy) {
  public static final Order NEW = new Order(0, List.of());

  /** Bounds the stored order. Payments beyond it still open their incident. */
  private static final int MAX_PAID_BY = 16;

  /** One of an order's payments reached a status that matters to the order. */
  public record Change(String orderId, String paymentId, Status status) {
    /** The change that a state record means for its order, if any. */
    public static @Nullable Change of(Payment state) {
      String orderId = state.terms() == null ? null : state.terms().orderId();
      if (orderId == null) {
        return null;
      }
      boolean moved = state.version() == 1 || state.previousStatus() != null;
      Status status = state.status();
      boolean matters =
          status == Status.READY || status == Status.DONE || status == Status.CANCELED;
      return moved && matters ? new Change(orderId, state.id(), status) : null;
    }
  }

  /** The incident that a change calls for: a second DONE is a double charge. */
  public Input.@Nullable OrderPaidTwice doubleCharge(Change change) {
    return change.status() == Status.DONE && !paidBy.isEmpty()
        ? new Input.OrderPaidTwice(change.paymentId(), paidBy.get(0))
        : null;
  }

  public Order after(Change change) {
    if (change.status() == Status.READY) {
      return new Order(attempts + 1, paidBy);
    }
    List<String> paid = new ArrayList<>(paidBy);
    paid.remove(change.paymentId());
    if (change.status() == Status.DONE && paid.size() < MAX_PAID_BY) {
      paid.add(change.paymentId());
    }
    return new Order(attempts, paid);
  }
}
