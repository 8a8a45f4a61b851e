package dev.ferroblas.spark.activity;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Groups jobs into fits, and shares the application's time among them. No event marks where a fit
 * begins or ends, so this goes by the jobs' stacks and by the RDDs that they share.
 */
final class Fits {
  private static final int MOST_RDDS = 10_000;

  /** Apart, so that a flood of plain queries cannot push the fits out. */
  private final Map<Integer, Fit> named;

  private final Map<Integer, Fit> others;
  private final Map<String, Fit> bySubject = new Recent<>(Recent.USUAL);
  private final Map<String, Fit> byOpeningQuery = new Recent<>(Recent.USUAL);
  private final Map<Integer, Fit> lastUserOfRdd = new Recent<>(MOST_RDDS);
  private final Map<Integer, Job> running = new Recent<>(Recent.USUAL);
  private Fit lastOfMllib;
  private Fit lastEnded;
  private String lastFitted;
  private long clock;
  private long idleMillis;

  Fits(Consumer<Fit> dropped) {
    named = new Recent<>(Recent.USUAL, dropped);
    others = new Recent<>(Recent.USUAL, dropped);
  }

  void start(Job job) {
    advance(job.time);
    job.fit = job.site.name != null || job.site.isInner ? fitOf(job) : queryOf(job);
    endIdleTime(job.fit);
    running.put(job.id, job);
  }

  void end(int job, long time) {
    advance(time);
    Job ended = running.remove(job);
    if (ended != null) {
      lastEnded = ended.fit;
    }
  }

  void endApplication(long time) {
    advance(time);
    endIdleTime(null);
  }

  /** Gives the time up to now to the jobs that are running. */
  void advance(long now) {
    long elapsed = clock == 0 ? 0 : Math.max(0, now - clock);
    clock = Math.max(clock, now);
    idleMillis += running.isEmpty() ? elapsed : 0;
    for (Job job : running.values()) {
      job.fit.jobMillis += (double) elapsed / running.size();
      job.fit.end = Math.max(job.fit.end, now);
    }
  }

  long clock() {
    return clock;
  }

  /** Null if no running job has the stage. */
  Job jobOf(int stage) {
    return running.values().stream()
        .filter(job -> job.stages.contains(stage))
        .findFirst()
        .orElse(null);
  }

  /** Null if it is no longer kept. */
  Fit get(int id) {
    return named.getOrDefault(id, others.get(id));
  }

  /** Null for a query that was part of a fit, or ran no job. */
  Fit ofQuery(String id) {
    return bySubject.get(Job.subjectOf(id));
  }

  void name(Fit fit, String name) {
    fit.name = name;
    others.remove(fit.id);
    named.put(fit.id, fit);
  }

  /** In the order of their first jobs. */
  List<Fit> all() {
    List<Fit> all = new ArrayList<>(named.values());
    all.addAll(others.values());
    all.sort(Comparator.comparingInt(fit -> fit.id));
    return all;
  }

  /** Of those that we have served, the one of that name that was nearest to a moment; or null. */
  Fit nearest(String name, long moment) {
    Collection<Fit> candidates = (name == null ? others : named).values();
    return candidates.stream()
        .filter(fit -> !fit.isDisabled && (name == null || name.equals(fit.name)))
        .min(Comparator.comparingLong(fit -> fit.distanceTo(moment)))
        .orElse(null);
  }

  private Fit fitOf(Job job) {
    Fit fit = byOpeningQuery.getOrDefault(job.subject, ownerOfNewestRdd(job));
    if (!continues(fit, job)) {
      fit = lastOfMllib;
    }
    if (!continues(fit, job) || opensAgain(fit, job)) {
      fit = new Fit(job.id, job.time, job.isDisabled, job.description);
      fit.openingFrames = job.site.frames;
      fit.openingSubject = job.subject;
      fit.openingRdd = job.rdds.isEmpty() ? -1 : job.rdds.last();
      if (job.query != null) {
        byOpeningQuery.put(job.subject, fit);
      }
      name(fit, job.site.name == null ? "MLlib" : job.site.name);
      fit.lastFitted = lastFitted;
      lastFitted = fit.isEvaluation() || fit.name.endsWith("Model") ? lastFitted : fit.name;
    }
    fit.hasMovedOn |= !job.site.frames.equals(fit.openingFrames);
    for (int rdd : job.rdds) {
      lastUserOfRdd.put(rdd, fit);
    }
    lastOfMllib = fit;
    return fit;
  }

  /** Concurrent fits share their input, but each goes on from RDDs of its own. */
  private Fit ownerOfNewestRdd(Job job) {
    for (int rdd : job.rdds.descendingSet()) {
      if (lastUserOfRdd.containsKey(rdd)) {
        return lastUserOfRdd.get(rdd);
      }
    }
    return null;
  }

  private boolean continues(Fit fit, Job job) {
    return fit != null
        && named.containsKey(fit.id)
        && fit.isDisabled == job.isDisabled
        && (job.site.name == null || job.site.name.equals(fit.name));
  }

  private static boolean opensAgain(Fit fit, Job job) {
    // One call may run several jobs, as a query does, and as take and takeSample do.
    boolean isSameCall =
        job.query != null
            ? job.subject.equals(fit.openingSubject)
            : !fit.hasMovedOn && job.rdds.contains(fit.openingRdd);
    return job.site.name != null
        && !job.site.isIteration
        && job.site.frames.equals(fit.openingFrames)
        && !isSameCall;
  }

  private Fit queryOf(Job job) {
    Fit fit = bySubject.get(job.subject);
    // The same RDD may be run again at any later time.
    if (fit == null || job.subject.startsWith("rdd") && fit != lastEnded || get(fit.id) == null) {
      fit = new Fit(job.id, job.time, job.isDisabled, job.description);
      fit.hasFunction = job.query != null && job.query.hasFunction;
      fit.lastFitted = lastFitted;
      bySubject.put(job.subject, fit);
      others.put(fit.id, fit);
      if (job.producer != null) {
        name(fit, job.producer);
      }
    }
    return fit;
  }

  private void endIdleTime(Fit next) {
    if (lastEnded != null) {
      boolean goesOn = lastEnded == next && next.openingSubject.length() > 0;
      lastEnded.driverMillis +=
          goesOn ? idleMillis : Math.min(idleMillis, lastEnded.longestSolveMillis());
    }
    idleMillis = 0;
  }
}
