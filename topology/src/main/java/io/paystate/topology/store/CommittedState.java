package io.paystate.topology.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystate.domain.Payment;
import io.paystate.domain.Status;
import io.paystate.serdes.PaymentFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One partition's committed payments, with the indexes and counts that are derived from them. Live
 * commits and restored changelog records change it through the same method.
 *
 * <p>Recent changes wait on the heap and reach RocksDB together, so a payment that opens and closes
 * within seconds is written there once. A crash loses only what the changelog gives back.
 *
 * <p>One thread writes at a time. While queries are served it holds this object's lock to write,
 * and they hold it to read.
 */
final class CommittedState implements AutoCloseable {
  /** Keys that start with this are not payments. No payment id can. */
  static final char NOT_A_PAYMENT = '#';

  private static final long MAX_RECENT_BYTES = 12 * 1024 * 1024;
  private static final int BYTES_PER_ENTRY = 160;
  private static final long MAX_RECENT_NANOS = Duration.ofSeconds(5).toNanos();

  /** A value that RocksDB does not have yet. */
  private static final class Recent {
    byte[] value;
    boolean live;
    final boolean liveOnDisk;

    Recent(byte[] value, boolean liveOnDisk) {
      this.value = value;
      this.liveOnDisk = liveOnDisk;
    }
  }

  private final Disk disk;
  private final Map<String, Recent> recent = new HashMap<>();
  private final Map<Status, Long> counts = new EnumMap<>(Status.class);
  final LiveIndex live = new LiveIndex();
  final OrderIndex orders;

  private volatile @Nullable Long offset;
  private long recentBytes;
  private long writtenAtNanos = System.nanoTime();
  private boolean loaded;
  private boolean aheadOfOffset;

  CommittedState(Disk disk) {
    this.disk = disk;
    orders = new OrderIndex(disk);
    byte[] stored = disk.get(Disk.Family.SETTLED, Checkpoint.KEY);
    if (stored != null) {
      Checkpoint checkpoint = Checkpoint.from(stored);
      offset = checkpoint.offset();
      counts.putAll(checkpoint.counts());
    }
  }

  /** Builds the heap indexes. Streams opens each store once just for its offset, so this waits. */
  void load() {
    if (!loaded) {
      disk.scan(
          Disk.Family.LIVE,
          new byte[0],
          (key, value) -> {
            live.update(Sketch.of(PaymentFormat.read(new String(key, UTF_8), value)));
            return true;
          });
      live.catchUp();
      loaded = true;
    }
  }

  @Nullable Long offset() {
    return offset;
  }

  Map<Status, Long> counts() {
    return new EnumMap<>(counts);
  }

  byte @Nullable [] get(String key) {
    Recent entry = recent.get(key);
    if (entry != null) {
      return entry.value;
    }
    return disk.get(
        live.get(key) != null ? Disk.Family.LIVE : Disk.Family.SETTLED, key.getBytes(UTF_8));
  }

  Payment payment(String id) {
    byte[] stored = get(id);
    return stored == null ? Payment.absent(id) : PaymentFormat.read(id, stored);
  }

  /** Takes a changelog record, about which nothing else is known. */
  void restore(String key, byte[] value) {
    if (key.charAt(0) == NOT_A_PAYMENT) {
      put(key, Write.of(value));
      return;
    }
    Sketch sketch = live.get(key);
    Status before = sketch != null ? sketch.status() : payment(key).status();
    put(key, Write.of(before, PaymentFormat.read(key, value), value));
  }

  /** The one place where indexes and counts follow a payment. */
  void put(String key, Write write) {
    aheadOfOffset = true;
    Sketch sketch = write.sketch;
    boolean wasLive = sketch != null && live.update(sketch);
    Recent entry = recent.get(key);
    if (entry == null) {
      entry = new Recent(write.value, wasLive);
      recent.put(key, entry);
      recentBytes += BYTES_PER_ENTRY + write.value.length;
    } else {
      recentBytes += write.value.length - entry.value.length;
      entry.value = write.value;
    }
    if (sketch == null) {
      return;
    }
    entry.live = sketch.isLive();
    if (write.before != sketch.status()) {
      counts.merge(sketch.status(), 1L, Long::sum);
      if (write.before != Status.ABSENT) {
        counts.merge(write.before, -1L, Long::sum);
      } else if (write.orderId != null) {
        orders.add(write.orderId, sketch.position());
      }
    }
  }

  /** Everything put so far is the changelog up to this offset. */
  void reach(long changelogOffset) {
    offset = changelogOffset;
    aheadOfOffset = false;
    if (recentBytes > MAX_RECENT_BYTES || System.nanoTime() - writtenAtNanos > MAX_RECENT_NANOS) {
      writeToDisk();
    }
  }

  private void writeToDisk() {
    Long reached = offset;
    if (recent.isEmpty() || reached == null) {
      return;
    }
    // A memtable takes sorted keys faster than random ones.
    List<Map.Entry<String, Recent>> entries = new ArrayList<>(recent.entrySet());
    entries.sort(Map.Entry.comparingByKey());
    disk.write(
        batch -> {
          for (Map.Entry<String, Recent> entry : entries) {
            byte[] key = entry.getKey().getBytes(UTF_8);
            Recent change = entry.getValue();
            batch.put(change.live ? Disk.Family.LIVE : Disk.Family.SETTLED, key, change.value);
            if (change.liveOnDisk && !change.live) {
              batch.put(Disk.Family.LIVE, key, null);
            }
          }
          orders.writeTo(batch);
          batch.put(Disk.Family.SETTLED, Checkpoint.KEY, new Checkpoint(reached, counts).toBytes());
        });
    synchronized (this) {
      recent.clear();
      orders.written();
      live.catchUp();
    }
    recentBytes = 0;
    writtenAtNanos = System.nanoTime();
  }

  boolean isDamaged() {
    return disk.isDamaged();
  }

  @Override
  public synchronized void close() {
    try (disk) {
      if (!aheadOfOffset && !disk.isDamaged()) {
        writeToDisk();
      }
    }
  }
}
