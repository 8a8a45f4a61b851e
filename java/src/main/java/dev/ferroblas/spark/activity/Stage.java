package dev.ferroblas.spark.activity;

import dev.ferroblas.stats.Usage;

/** One stage, with its attempts added together. */
public final class Stage {
  public final int id;
  public final String name;
  public final Fit fit;
  public final Usage usage = new Usage();
  public long taskMillis;

  Stage(int id, String name, Fit fit) {
    this.id = id;
    this.name = name;
    this.fit = fit;
  }
}
