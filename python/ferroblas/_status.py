"""Whether ferroblas serves a session's driver and executors."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ferroblas import _reports
from ferroblas._table import Table

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@dataclass(frozen=True)
class Part:
    """One of netlib's APIs, or of MLlib's loops."""

    name: str
    served: bool
    state: str
    remedy: str | None


@dataclass(frozen=True)
class Jvm:
    """The driver, or the executor with this id."""

    name: str
    backend: str = "off"
    version: str | None = None
    apis: list[Part] = field(default_factory=list)
    replacements: list[Part] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def replacements_in_use(self) -> list[str]:
        return [part.name for part in self.replacements if part.state == "in use"]


@dataclass(frozen=True, repr=False)
class Status(Table):
    jvms: list[Jvm]
    # What keeps the list from being whole, with the remedy.
    problems: list[str]

    @property
    def served(self) -> bool:
        """Whether every JVM has answered, and none is off."""
        backends = {jvm.backend for jvm in self.jvms}
        return not self.problems and not backends & {"off", "none"}

    def _cells(self) -> list[list[str]]:
        heads = ["JVM", "Backend", "Version", "netlib APIs", "MLlib loops", "In use"]
        return [heads, *map(_row, self.jvms)]

    def _notes(self) -> list[str]:
        where: dict[str, list[str]] = {}
        for jvm in self.jvms:
            for note in dict.fromkeys(_unserved(jvm) + jvm.warnings):
                where.setdefault(note, []).append(jvm.name)
        notes = [f"{', '.join(names)}: {note}" for note, names in where.items()]
        return self.problems + notes


def status(spark: SparkSession) -> Status:
    """What ferroblas serves on the driver and each executor; and if not, why not.

    It runs a small job, and loads the backend where no call has yet.
    """
    try:
        driver = _reports.of_driver(spark, "status")
    except _reports.Refused as refusal:
        return Status([], [f"The status is unknown, as {refusal}."])
    if driver is None:
        return Status([Jvm("driver")], [_reports.advice_without_jar()])
    executors, problems = _reports.of_executors(spark, "status", driver)
    return Status([_jvm(report) for report in [driver, *executors]], problems)


def _jvm(report: _reports.Report) -> Jvm:
    return Jvm(
        report["jvm"],
        report["backend"],
        report["version"],
        [Part(**part) for part in report["apis"]],
        [Part(**part) for part in report["replacements"]],
        report["warnings"],
    )


def _row(jvm: Jvm) -> list[str]:
    apis, loops = (
        f"{sum(part.served for part in parts)} of {len(parts)}" if parts else "-"
        for parts in (jvm.apis, jvm.replacements)
    )
    in_use = ", ".join(jvm.replacements_in_use) or "-"
    return [jvm.name, jvm.backend, jvm.version or "-", apis, loops, in_use]


def _unserved(jvm: Jvm) -> list[str]:
    names: dict[str, list[str]] = {}
    for part in jvm.apis + jvm.replacements:
        if not part.served:
            remedy = f" Remedy: {part.remedy}." if part.remedy else ""
            names.setdefault(f"{part.state}.{remedy}", []).append(part.name)
    return [f"not serving {', '.join(each)}: {why}" for why, each in names.items()]
