"""The calls that a session's JVMs have made."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ferroblas import _reports
from ferroblas._table import Table

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_ROWS_SHOWN = 30


@dataclass(frozen=True)
class Calls:
    """The sums for one routine and tier, since that JVM started."""

    jvm: str
    routine: str
    tier: str
    calls: int
    seconds: float
    flops: int


@dataclass(frozen=True, repr=False)
class Statistics(Table):
    # The most time first.
    rows: list[Calls]
    notes: list[str]

    def _cells(self) -> list[list[str]]:
        heads = ["JVM", "Routine", "Tier", "Calls", "ms", "GFLOPS"]
        return [heads, *map(_row, self.rows[:_ROWS_SHOWN])]

    def _notes(self) -> list[str]:
        more = len(self.rows) - _ROWS_SHOWN
        return [f"{more} more are in .rows."] * (more > 0) + self.notes


def statistics(spark: SparkSession) -> Statistics:
    """Calls, time and speed by JVM, routine and tier. It runs a small job."""
    try:
        driver = _reports.of_driver(spark, "statistics")
    except _reports.Refused as refusal:
        return Statistics([], [f"The calls are unknown, as {refusal}."])
    if driver is None:
        return Statistics([], [_reports.advice_without_jar()])
    executors, notes = _reports.of_executors(spark, "statistics", driver)
    rows = [row for report in [driver, *executors] for row in _sums(report)]
    if not rows:
        notes.append(
            "No call has been seen; ferroblas.status(spark) says if one would."
        )
    elif not driver["exact"]:
        notes.append(
            "Short calls are estimated from a sample; spark.ferroblas.stats=true "
            "counts them all."
        )
    return Statistics(sorted(rows, key=lambda row: -row.seconds), notes)


def _sums(report: _reports.Report) -> list[Calls]:
    """Adds up the size classes."""
    kinds: dict[tuple[str, str], list[_reports.Report]] = {}
    for entry in report["calls"]:
        kinds.setdefault((entry["routine"], entry["tier"]), []).append(entry)
    sums = []
    for (routine, tier), entries in kinds.items():
        calls, nanos, flops = (
            sum(entry[key] for entry in entries) for key in ("calls", "nanos", "flops")
        )
        sums.append(Calls(report["jvm"], routine, tier, calls, nanos / 1e9, flops))
    return sums


def _row(row: Calls) -> list[str]:
    speed = f"{row.flops / row.seconds / 1e9:.1f}" if row.seconds else "-"
    time = f"{row.seconds * 1e3:,.1f}"
    return [row.jvm, row.routine, row.tier, f"{row.calls:,}", time, speed]
