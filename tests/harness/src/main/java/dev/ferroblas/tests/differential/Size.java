package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.calls.Blank;
import dev.ferroblas.tests.spec.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** An order: a fixed one, or the nearest to one side of a cost at which a call changes paths. */
interface Size {
  /** Around the kernels' block sizes, and 32, from which {@code @via} picks other routines. */
  int[] ORDERS = {2, 3, 4, 8, 16, 17, 31, 32, 60};

  /** A cost that needs a larger order is out of reach. */
  int LARGEST = 1 << 14;

  /** 0 if there is none. */
  int order(Mode mode);

  /** Leaves out the costs above the limit. */
  static List<Size> of(Routine routine, double limit) {
    List<Size> sizes = new ArrayList<>();
    for (int order : ORDERS) {
      sizes.add(mode -> order);
    }
    SortedSet<Double> bounds = new TreeSet<>(routine.crossovers);
    // Where docs/guarantees.md says that calls run on a copy.
    if (!routine.hasDriver && routine.family.equals("lapack")) {
      bounds.add(routine.iterates ? 2e7 : 2e8);
    }
    for (double bound : bounds.headSet(limit)) {
      sizes.add(mode -> Math.max(0, leastOrder(routine, mode, bound) - 1));
      sizes.add(mode -> leastOrder(routine, mode, bound));
    }
    return sizes;
  }

  static double cost(Routine routine, Mode mode, int order) {
    return routine.cost.of(Blank.scalars(routine, mode.scalars(order)));
  }

  /** The least order that costs this much; 0 if all do, or none. */
  static int leastOrder(Routine routine, Mode mode, double bound) {
    int below = 1;
    int above = LARGEST;
    if (cost(routine, mode, below) >= bound || cost(routine, mode, above) < bound) {
      return 0;
    }
    while (above - below > 1) {
      int middle = (below + above) / 2;
      if (cost(routine, mode, middle) < bound) {
        below = middle;
      } else {
        above = middle;
      }
    }
    return above;
  }
}
