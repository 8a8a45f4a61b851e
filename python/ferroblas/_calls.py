"""The calls that a session's JVMs have made."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Sequence

from ferroblas import _reports
from ferroblas._table import Table

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_ROWS_SHOWN = 30


@dataclass(frozen=True)
class Calls:
    """The sums for one routine and tier, since that JVM or a block started."""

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


class _SoFar(Statistics):
    """The calls up to now, which can also be the start of a block."""

    def __init__(self, spark: SparkSession) -> None:
        so_far = _gather(spark)
        super().__init__(so_far.rows, so_far.notes)
        self._spark = spark
        self._block = Statistics([], ["The block has not ended."])

    def __enter__(self) -> Statistics:
        return self._block

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        # The session may be what has failed, and the block's own error matters more.
        if kind is None:
            after = _gather(self._spark, less=self.rows)
            self._block.rows[:] = after.rows
            self._block.notes[:] = after.notes


def statistics(spark: SparkSession) -> _SoFar:
    """Calls, time and speed by JVM, routine and tier. It runs a small job.

    After `with ferroblas.statistics(spark) as calls:`, `calls` has those of the block,
    whichever thread has made them.
    """
    return _SoFar(spark)


def _gather(spark: SparkSession, less: Sequence[Calls] = ()) -> Statistics:
    try:
        driver = _reports.of_driver(spark, "statistics")
    except _reports.Refused as refusal:
        return Statistics([], [f"The calls are unknown, as {refusal}."])
    if driver is None:
        return Statistics([], [_reports.advice_without_jar()])
    executors, notes = _reports.of_executors(spark, "statistics", driver)
    rows = [row for report in [driver, *executors] for row in _sums(report, less)]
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


def _sums(report: _reports.Report, less: Sequence[Calls]) -> list[Calls]:
    """Adds up the size classes, and takes away the calls that were made earlier."""
    earlier = {(row.routine, row.tier): row for row in less if row.jvm == report["jvm"]}
    kinds: dict[tuple[str, str], list[_reports.Report]] = {}
    for entry in report["calls"]:
        kinds.setdefault((entry["routine"], entry["tier"]), []).append(entry)
    sums = []
    for (routine, tier), entries in kinds.items():
        calls, nanos, flops = (
            sum(entry[key] for entry in entries) for key in ("calls", "nanos", "flops")
        )
        seconds = nanos / 1e9
        if (routine, tier) in earlier:
            old = earlier[routine, tier]
            calls, seconds, flops = (
                calls - old.calls,
                seconds - old.seconds,
                flops - old.flops,
            )
        if calls > 0:
            sums.append(Calls(report["jvm"], routine, tier, calls, seconds, flops))
    return sums


def _row(row: Calls) -> list[str]:
    speed = f"{row.flops / row.seconds / 1e9:.1f}" if row.seconds else "-"
    time = f"{row.seconds * 1e3:,.1f}"
    return [row.jvm, row.routine, row.tier, f"{row.calls:,}", time, speed]
