package dev.ferroblas.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Draws calls from a seed, as {@code survey.txt}, {@code large.txt} and {@code spectra.txt}
 * describe them.
 */
final class Draws {
  static final int LARGEST_ORDER = 1000;

  private static final int LARGEST_LARGE_ORDER = Integer.getInteger("bench.largest", 5000);

  /** A large call's order, over the least of its other sizes. */
  private static final int MOST_OBLONG = 10;

  private final SplittableRandom random;
  private final boolean isLarge;

  private Draws(SplittableRandom random, boolean isLarge) {
    this.random = random;
    this.isLarge = isLarge;
  }

  /** The seed that was asked for, or a fresh one. */
  static long seed() {
    return Long.parseLong(System.getProperty("bench.seed", "" + new Random().nextInt(1_000_000)));
  }

  /**
   * That many calls of each routine, smallest first. Each has a slice of the orders' logarithms to
   * itself, so that every seed covers them all.
   */
  static Map<String, List<String>> of(Path table, long seed, int count) throws IOException {
    return draw(Files.readAllLines(table), seed, count, 2);
  }

  /** The same for large calls from that order on, whose routines stand for both precisions. */
  static Map<String, List<String>> large(Path table, long seed, int count, int least)
      throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line : Files.readAllLines(table)) {
      if (isRow(line)) {
        lines.addAll(Arrays.asList("d" + line, "s" + line));
      }
    }
    return draw(lines, seed, count, least);
  }

  private static boolean isRow(String line) {
    return !line.isEmpty() && !line.startsWith("#");
  }

  private static Map<String, List<String>> draw(
      List<String> lines, long seed, int count, int least) {
    boolean isLarge = least > 2;
    Map<String, List<String>> calls = new LinkedHashMap<>();
    SplittableRandom seeds = new SplittableRandom(seed);
    for (String line : lines) {
      if (!isRow(line)) {
        continue;
      }
      List<String> words = Arrays.asList(line.split(" +"));
      Draws draws = new Draws(seeds.split(), isLarge);
      for (int slice = 0; slice < count; slice++) {
        double share = (slice + draws.random.nextDouble()) / count;
        int order = at(share, least, isLarge ? LARGEST_LARGE_ORDER : LARGEST_ORDER);
        String last = words.get(words.size() - 1);
        String[] matrices =
            last.matches("random.*|graded|covariance") ? last.split("\\|") : new String[0];
        int end = words.size() - Math.min(1, matrices.length);
        String call =
            words.get(0)
                + draws.flags(words.get(1))
                + draws.sizes(words.subList(2, end), order)
                + (matrices.length > 0
                    ? " " + matrices[draws.random.nextInt(matrices.length)]
                    : "");
        calls.computeIfAbsent(words.get(0), routine -> new ArrayList<>()).add(call);
      }
    }
    return calls;
  }

  private String flags(String choices) {
    StringBuilder flags = new StringBuilder(" ");
    for (String letters : choices.split(",")) {
      flags.append(letters.charAt(random.nextInt(letters.length())));
    }
    return choices.equals("-") ? "" : flags.toString();
  }

  private String sizes(List<String> kinds, int order) {
    boolean square = random.nextInt(3) == 0;
    int least = isLarge ? order / MOST_OBLONG : 2;
    List<String> sizes = new ArrayList<>();
    for (String kind : kinds) {
      int shorter = square ? order : upTo(least, order);
      switch (kind.equals("any") ? (random.nextBoolean() ? "tall" : "wide") : kind) {
        case "order":
          sizes.add("" + order);
          break;
        case "tall":
          sizes.add(order + "x" + shorter);
          break;
        case "wide":
          sizes.add(shorter + "x" + order);
          break;
        case "inner":
          sizes.add("" + shorter);
          break;
        case "sides":
          sizes.add("" + (random.nextBoolean() ? 1 : upTo(least, order)));
          break;
        case "few":
          sizes.add("" + upTo(5, order / 4));
          break;
        case "band":
          sizes.add("" + upTo(1, order / 2));
          break;
        default:
          throw new IllegalArgumentException("survey.txt: \"" + kind + "\" is no kind of size");
      }
    }
    return " " + String.join("x", sizes);
  }

  private int upTo(int least, int most) {
    return at(random.nextDouble(), least, most);
  }

  /** The integer that lies this share of the way from one to the other, on a logarithmic scale. */
  private static int at(double share, int least, int most) {
    return (int) (least * Math.pow((most + 1.0) / least, share));
  }
}
