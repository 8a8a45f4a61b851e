"""Asks a session's JVMs, through SQL, so that it works over Spark Connect too."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Dict

from ferroblas._jar import PLUGIN

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

Report = Dict[str, Any]

CLASS_FILE = "dev/ferroblas/spark/Reports.class"
SERVER_OPTIONS = f"`--jars ferroblas.jar --conf spark.plugins={PLUGIN}`"
INSTALL_ON_SERVER = (
    "The Spark Connect server does not have ferroblas, and a client cannot add it. "
    f"Start the server with {SERVER_OPTIONS}, or run `python -m ferroblas install` on "
    "its machines and restart it. If PySpark keeps it for spark.local.connect.reuse, "
    "run `python -m pyspark.sql.connect.local_server --stop`, and let ferroblas.enable "
    "start the next."
)
ENABLE_FIRST = (
    "This session does not have ferroblas. Restart the kernel, or Python, and start "
    "Spark with ferroblas.enable(SparkSession.builder).getOrCreate()."
)

_INSTALL_ON_WORKERS = (
    "An executor does not have the jar. Start Spark with ferroblas.enable, which ships "
    "it, or run `python -m ferroblas install` on every worker."
)

# Idle executors get one task each before any gets two, but a busy one may get none.
_ROUNDS = 3
_TASKS_EACH = 4


class Refused(Exception):
    """The session does not let SQL call a Java method."""


def local_jvm() -> Any:  # noqa: ANN401
    """py4j's view of `java.lang` and beyond, or None if this process has no JVM."""
    import pyspark

    context = getattr(pyspark, "SparkContext", None)
    return None if context is None else context._jvm


def is_classic(spark: SparkSession) -> bool:
    """Whether the session is in this process's JVM, and not a Connect client."""
    # Asking a Connect session for the attribute raises an error of PySpark's own.
    return "_jsc" in getattr(spark, "__dict__", ())


def has_jar() -> bool:
    """Whether this process's JVM has our classes."""
    loader = local_jvm().Thread.currentThread().getContextClassLoader()
    return loader.getResource(CLASS_FILE) is not None


def cause(error: Exception) -> str:
    """Its first line, as Spark's errors go on with a plan and a stack."""
    return str(error).strip().partition("\n")[0].rstrip(".;") or type(error).__name__


def advice_without_jar() -> str:
    return INSTALL_ON_SERVER if local_jvm() is None else ENABLE_FIRST


def of_driver(spark: SparkSession, subject: str) -> Report | None:
    """None if the driver does not have the jar. Raises `Refused`."""
    # Its newer home, pyspark.errors, is not in PySpark 3.3.
    from pyspark.sql.utils import AnalysisException  # type: ignore[attr-defined]

    # To ask in SQL would fill the notebook with Spark's log of the error.
    if is_classic(spark) and not has_jar():
        return None
    try:
        # Spark works out a query over literal rows on the driver.
        rows = spark.sql(f"SELECT {_call(subject)} FROM VALUES (0)").collect()
    except AnalysisException as error:
        if "dev.ferroblas" in str(error) and "not found" in str(error):
            return None
        raise Refused(f"SQL's reflect() is refused: {cause(error)}") from error
    return dict(json.loads(rows[0][0]))


def of_executors(
    spark: SparkSession, subject: str, driver: Report
) -> tuple[list[Report], list[str]]:
    """The reports in order of executor, and a note on any that gave none."""
    if driver["local"]:
        return [], []
    expected = max(1, driver["executors"])
    tasks = _TASKS_EACH * expected
    reports: dict[str, Report] = {}
    for _ in range(_ROUNDS):
        try:
            rows = spark.range(0, tasks, 1, tasks).selectExpr(_call(subject)).collect()
        except Exception as error:
            if "ClassNotFoundException: dev.ferroblas" not in str(error):
                raise
            return [], [_INSTALL_ON_WORKERS]
        answers = [json.loads(row[0]) for row in rows]
        reports.update((answer["jvm"], answer) for answer in answers)
        if len(reports) >= expected:
            break
    silent = expected - len(reports)
    notes = [f"{silent} of {expected} executors were too busy to answer."] * (
        silent > 0
    )
    return [reports[name] for name in sorted(reports, key=lambda n: (len(n), n))], notes


def _call(subject: str) -> str:
    return f"reflect('dev.ferroblas.spark.Reports', '{subject}')"
