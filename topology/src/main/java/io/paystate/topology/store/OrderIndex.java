package io.paystate.topology.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Every payment of an order id, closed ones too, oldest first. Not thread-safe. */
final class OrderIndex {
  private static final byte[] NOTHING = new byte[0];

  private final Disk disk;
  private final Map<String, List<Position>> unwritten = new HashMap<>();

  OrderIndex(Disk disk) {
    this.disk = disk;
  }

  void add(String orderId, Position payment) {
    unwritten.computeIfAbsent(orderId, unused -> new ArrayList<>(1)).add(payment);
  }

  /** The first {@code limit} payments after a position. */
  List<Position> find(String orderId, Position after, int limit) {
    NavigableSet<Position> found = new TreeSet<>();
    byte[] prefix = prefix(orderId);
    disk.scan(
        Disk.Family.BY_ORDER,
        key(orderId, after),
        (key, unused) -> {
          if (key.length < prefix.length
              || !Arrays.equals(prefix, 0, prefix.length, key, 0, prefix.length)) {
            return false;
          }
          ByteBuffer rest = ByteBuffer.wrap(key).position(prefix.length);
          found.add(
              new Position(rest.getLong() ^ Long.MIN_VALUE, UTF_8.decode(rest).toString(), ""));
          return found.size() <= limit;
        });
    found.addAll(unwritten.getOrDefault(orderId, List.of()));
    return found.tailSet(after, false).stream().limit(limit).toList();
  }

  void writeTo(Disk.Batch batch) {
    unwritten.forEach(
        (orderId, payments) ->
            payments.forEach(
                payment -> batch.put(Disk.Family.BY_ORDER, key(orderId, payment), NOTHING)));
  }

  void written() {
    unwritten.clear();
  }

  /** The length comes first, so that no order id is a prefix of another. */
  private static byte[] prefix(String orderId) {
    byte[] id = orderId.getBytes(UTF_8);
    return ByteBuffer.allocate(Integer.BYTES + id.length).putInt(id.length).put(id).array();
  }

  private static byte[] key(String orderId, Position payment) {
    byte[] prefix = prefix(orderId);
    byte[] id = payment.paymentId().getBytes(UTF_8);
    // With the sign bit flipped, bytes sort as the numbers do.
    return ByteBuffer.allocate(prefix.length + Long.BYTES + id.length)
        .put(prefix)
        .putLong(payment.time() ^ Long.MIN_VALUE)
        .put(id)
        .array();
  }
}
