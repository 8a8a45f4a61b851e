package dev.ferroblas.stats;

import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

/** The running sums of one routine. Threads add to them without contending. */
public final class Counters {
  private final String routine;
  private final String[] keys = new String[Tier.values().length];
  private final Cell[][] cells = new Cell[SizeClass.values().length][Tier.values().length];

  Counters(String routine) {
    this.routine = routine;
    for (Cell[] row : cells) {
      for (int tier = 0; tier < row.length; tier++) {
        row[tier] = new Cell();
      }
    }
    for (Tier tier : Tier.values()) {
      keys[tier.ordinal()] = Usage.routineKey(routine, tier);
    }
  }

  /** Ends a call that began at that {@link CallClock} time, and stands for {@code calls}. */
  public void add(Tier tier, long flops, long startedAt, int calls) {
    long nanos = CallClock.charge(startedAt, flops, calls);
    Cell cell = cells[SizeClass.of(flops).ordinal()][tier.ordinal()];
    cell.calls.add(calls);
    cell.nanos.add(nanos);
    cell.flops.add((double) flops * calls);
    Ledger.addCall(keys[tier.ordinal()], nanos, calls == 1);
  }

  /** Counts something that is no call, and has no time of its own. */
  public void count() {
    cells[SizeClass.of(0).ordinal()][Tier.JAVA.ordinal()].calls.increment();
  }

  void appendTo(List<CallTotals> totals) {
    for (SizeClass size : SizeClass.values()) {
      for (Tier tier : Tier.values()) {
        Cell cell = cells[size.ordinal()][tier.ordinal()];
        long calls = cell.calls.sum();
        if (calls > 0) {
          totals.add(
              new CallTotals(routine, size, tier, calls, cell.nanos.sum(), cell.flops.sum()));
        }
      }
    }
  }

  private static final class Cell {
    final LongAdder calls = new LongAdder();
    final LongAdder nanos = new LongAdder();
    final DoubleAdder flops = new DoubleAdder();
  }
}
