package dev.ferroblas.tests.spark;

import java.io.IOException;
import java.nio.file.Paths;

/** The long run of the generated tests. Each Spark among the arguments gets other draws. */
public final class DrawSuite {
  private static final int DRAWS = 1000;

  private DrawSuite() {}

  public static void main(String[] versions) throws IOException {
    boolean agree = true;
    for (int i = 0; i < versions.length; i++) {
      Contest contest =
          new Contest(versions[i], "", Draws.asked(DRAWS / versions.length, i), Paths.get(""));
      System.out.println(contest + ". They ran " + contest.exercised + ".");
      contest.faults.forEach(System.out::println);
      agree &= contest.faults.isEmpty() && !contest.exercised.isEmpty();
    }
    System.exit(agree ? 0 : 1);
  }
}
