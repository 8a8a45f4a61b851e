package dev.ferroblas.tests.sweep;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferroblas.tests.ChildJvm;
import dev.ferroblas.tests.Provided;
import dev.ferroblas.tests.calls.Recipes;
import dev.ferroblas.tests.spec.Routine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a {@link Sweep}. When the child dies, it blames the routine and starts at the next one. */
public final class Supervisor {
  private static final Pattern COUNT = Pattern.compile("(\\w+)=(\\d+)");
  private static final int MOST_DEATHS = 25;

  /** Under -Xcheck:jni, Java 8's launcher warns once per argument, before any program starts. */
  private static final String LAUNCHER_WARNING = "when required to from CallStaticObjectMethod";

  /** The tally of each routine that passed. */
  final Map<Routine, Map<String, Integer>> passed = new LinkedHashMap<>();

  final List<String> failures = new ArrayList<>();

  /** Whatever else the children printed. */
  public final List<String> remarks = new ArrayList<>();

  private final String check;
  private final UnaryOperator<ChildJvm> setup;

  private Supervisor(String check, UnaryOperator<ChildJvm> setup) {
    this.check = check;
    this.setup = setup;
  }

  /** Applies a check that {@link Sweep} knows to the routines that match, in a child so set up. */
  public static Supervisor run(String check, String pattern, UnaryOperator<ChildJvm> setup) {
    Supervisor supervisor = new Supervisor(check, setup);
    List<Routine> routines = Sweep.matching(pattern);
    if (routines.isEmpty()) {
      throw new IllegalArgumentException("no routine matches " + pattern);
    }
    int done = 0;
    for (int deaths = 0; done < routines.size(); deaths++) {
      if (deaths == MOST_DEATHS) {
        supervisor.failures.add("gave up before " + routines.get(done) + ": too many crashes");
        break;
      }
      done = supervisor.read(supervisor.child(pattern, done).attempt(), routines, done);
    }
    return supervisor;
  }

  /** For try.sh. Arguments: a pattern, then a check, a backend and JVM options, all optional. */
  public static void main(String[] args) {
    String check = args.length > 1 ? args[1] : "f2j";
    String backend = args.length > 2 ? args[2] : "auto";
    String[] options = Arrays.copyOfRange(args, Math.min(3, args.length), args.length);
    Supervisor sweep =
        run(check, args[0], child -> guarded(child, check, backend).options(options));
    sweep.remarks.forEach(System.out::println);
    sweep.passed.forEach(
        (routine, tally) -> {
          if (sweep.passed.size() <= 8) {
            System.out.println("ok " + routine + " " + tally);
          } else if (tally.containsKey("calls") && !isJudged(tally) && !routine.neverNative) {
            System.out.println("nothing compared: " + routine);
          }
        });
    sweep.failures.forEach(failure -> System.out.println("FAILED " + failure));
    Recipes.misspelt().forEach(name -> System.out.println("not in the spec: " + name));
    System.out.println(
        sweep.passed.size() + " routines passed, " + sweep.failures.size() + " failed");
    System.exit(sweep.failures.isEmpty() ? 0 : 1);
  }

  /** Every call that can goes to this backend's library, each array against a guard page. */
  static ChildJvm guarded(ChildJvm child, String check, String backend) {
    return child
        .backend(backend)
        .property("ferroblas.stats", check.equals("agreement"))
        .property("ferroblas.test.tier", "library")
        .property("ferroblas.test.guard", true);
  }

  /** Fails with every routine's failure, if there is any. */
  public Supervisor assertPassed() {
    assertTrue(
        failures.isEmpty(),
        () -> failures.size() + " routines failed:\n" + String.join("\n", failures));
    return this;
  }

  /** The routines that made calls of this kind, or were served by this tier. */
  public Set<Routine> having(String count) {
    Set<Routine> routines = new LinkedHashSet<>(passed.keySet());
    routines.removeIf(routine -> !passed.get(routine).containsKey(count));
    return routines;
  }

  public long total(String count) {
    return passed.values().stream().mapToLong(tally -> tally.getOrDefault(count, 0)).sum();
  }

  static boolean isJudged(Map<String, Integer> tally) {
    return tally.containsKey("compared") || tally.containsKey("residual");
  }

  private ChildJvm child(String pattern, int skip) {
    return setup.apply(
        ChildJvm.of(Sweep.class, check, pattern, Integer.toString(skip))
            .property("ferroblas.test.model", Provided.path("model"))
            .property("ferroblas.test.oracle", System.getProperty("ferroblas.test.oracle"))
            .options("-XX:+IgnoreUnrecognizedVMOptions", "-XX:-CreateCoredumpOnCrash")
            .options("-XX:-OmitStackTraceInFastThrow", "-XX:+UseSerialGC")
            .limit(Duration.ofMinutes(Long.getLong("sweep.minutes", 10))));
  }

  /** Records what a child said, and returns how many routines have now been started. */
  private int read(ChildJvm.Result result, List<Routine> routines, int skipped) {
    int started = skipped;
    Routine open = null;
    for (String line : result.output.split("\n")) {
      if (line.startsWith(Sweep.START)) {
        open = routines.get(started++);
      } else if (line.startsWith(Sweep.PASSED)) {
        passed.put(open, tally(line));
        open = null;
      } else if (line.startsWith(Sweep.FAILED)) {
        failures.add(open + ": " + line.substring(Sweep.FAILED.length()));
        open = null;
      } else if (started == skipped && line.endsWith(LAUNCHER_WARNING)) {
        continue;
      } else if (!line.startsWith("#") && (open != null || started < routines.size())) {
        // That leaves out a crash report and the statistics printed at exit.
        remarks.add(line);
      }
    }
    if (started == skipped) {
      throw new AssertionError("the sweep did not start:\n" + result.output);
    } else if (open != null) {
      failures.add(open + ": " + (result.timedOut ? "never returns" : autopsy(open, result)));
    }
    return started;
  }

  /** Runs the routine again, printing each call, to find the one that ends the JVM. */
  private String autopsy(Routine routine, ChildJvm.Result death) {
    ChildJvm.Result again =
        child(Pattern.quote(routine.id), 0).property("sweep.verbose", true).attempt();
    String call = "a call that passes when the routine runs alone";
    for (String line : again.output.split("\n")) {
      if (line.startsWith(Sweep.CALL) && !again.returned) {
        call = line.substring(Sweep.CALL.length());
      }
    }
    Matcher frame = Pattern.compile("Problematic frame:\\s+# (.*)").matcher(death.output);
    String where = frame.find() ? " at " + frame.group(1) : "";
    return "the JVM ends with status " + death.status + where + " in " + call;
  }

  private static Map<String, Integer> tally(String line) {
    Map<String, Integer> tally = new LinkedHashMap<>();
    for (Matcher count = COUNT.matcher(line); count.find(); ) {
      tally.put(count.group(1), Integer.valueOf(count.group(2)));
    }
    return tally;
  }
}
