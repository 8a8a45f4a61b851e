package dev.ferroblas.tests.differential;

import dev.ferroblas.tests.spec.Routine;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** A random choice of a driver's flags and proportions, which an order turns into its scalars. */
final class Mode {
  /** A driver's own words replace these. A repeated choice is the likelier. */
  private static final String USUAL =
      "uplo=U|L trans=N|T transa=N|T transb=N|T side=L|R diag=N norm=O|I range=A jobz=V|V|V|N"
          + " jobvl=N|V jobvr=N|V itype=1|2|3 nrhs=1|3|n kl=1|3|70 ku=1|3|70 kd=1|3|70"
          + " incx=1 incy=1 alpha=1|-0.7 beta=0|0.6";

  private final Map<String, String> choices = new LinkedHashMap<>();
  private final boolean banded;

  /** By how much the longer side exceeds the shorter. */
  private final int excess;

  Mode(Driver driver, SplittableRandom random) {
    Routine routine = driver.routine(Precision.DOUBLE);
    Routine first = driver.first(Precision.DOUBLE);
    for (String word : (USUAL + " " + driver.modes).trim().split(" ")) {
      String name = word.substring(0, word.indexOf('='));
      String[] values = word.substring(name.length() + 1).split("\\|");
      if (name.equals("shape") || routine.find(name) != null || first.find(name) != null) {
        choices.put(name, values[random.nextInt(values.length)]);
      }
    }
    // The BLAS call a band's width k.
    banded = driver.stem.matches("[st]bmv");
    excess = 1 + random.nextInt(64);
  }

  Map<String, Double> scalars(int order) {
    Map<String, Double> scalars = new HashMap<>();
    String shape = choices.getOrDefault("shape", "square");
    scalars.put("m", (double) order + (shape.equals("tall") ? excess : 0));
    scalars.put("n", (double) order + (shape.equals("wide") ? excess : 0));
    scalars.put("k", (double) (banded ? Math.min(excess, order - 1) : order));
    choices.forEach((name, choice) -> scalars.put(name, value(name, choice, order)));
    return scalars;
  }

  private static double value(String name, String choice, int order) {
    if (choice.equals("n")) {
      return order;
    } else if (Character.isLetter(choice.charAt(0))) {
      return choice.charAt(0);
    }
    double number = Double.parseDouble(choice);
    return name.startsWith("k") ? Math.min(number, order - 1) : number;
  }
}
