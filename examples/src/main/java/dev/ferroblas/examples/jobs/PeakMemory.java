package dev.ferroblas.examples.jobs;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/**
 * The most memory that this JVM has held. The resident size includes native buffers, but also
 * follows how far the collector chose to grow the heap; hence the second figure.
 */
public final class PeakMemory {
  /** The key of the peak resident size, in bytes. Absent where there is no {@code /proc}. */
  public static final String RESIDENT = "memory.resident";

  /** The key of the most bytes that any collection, also a partial one, left in the heap. */
  public static final String HEAP = "memory.heap";

  private final AtomicLong heap = new AtomicLong();
  private final List<String> heapPools =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .map(MemoryPoolMXBean::getName)
          .collect(Collectors.toList());

  private PeakMemory() {}

  static PeakMemory watch() {
    PeakMemory memory = new PeakMemory();
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector)
          .addNotificationListener((event, unused) -> memory.collected(event), null, null);
    }
    return memory;
  }

  void addTo(Report report) throws IOException {
    report.put(HEAP, heap.get());
    Path status = Paths.get("/proc/self/status");
    if (Files.exists(status)) {
      for (String line : Files.readAllLines(status)) {
        if (line.startsWith("VmHWM:")) {
          report.put(RESIDENT, 1024 * Long.parseLong(line.replaceAll("\\D", "")));
        }
      }
    }
  }

  private void collected(Notification event) {
    if (event.getType().equals(GarbageCollectionNotificationInfo.GARBAGE_COLLECTION_NOTIFICATION)) {
      Map<String, MemoryUsage> pools =
          GarbageCollectionNotificationInfo.from((CompositeData) event.getUserData())
              .getGcInfo()
              .getMemoryUsageAfterGc();
      long used = heapPools.stream().mapToLong(pool -> pools.get(pool).getUsed()).sum();
      heap.accumulateAndGet(used, Math::max);
    }
  }
}
