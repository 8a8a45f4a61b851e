"""A Spark Connect server that is not in this process's JVM."""

from __future__ import annotations

import os
import threading
from contextlib import contextmanager
from typing import TYPE_CHECKING, Iterator, Mapping

from ferroblas import _context, _reports
from ferroblas._jar import PLUGIN, jar_path

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

PATIENCE_SECONDS = 20

_CLASS_PATH = "SPARK_DIST_CLASSPATH"


@contextmanager
def offering_the_jar(options: Mapping[str, object]) -> Iterator[None]:
    """Puts the jar on the class path of a server that PySpark starts for reuse.

    Options would not do: PySpark writes them to a file that hides spark-defaults.conf.
    """
    default = os.environ.get("SPARK_LOCAL_CONNECT_REUSE")
    reuse = str(options.get("spark.local.connect.reuse", default))
    if reuse.lower() not in ("1", "true"):
        yield
        return
    before = os.environ.get(_CLASS_PATH)
    os.environ[_CLASS_PATH] = os.pathsep.join(filter(None, [before, str(jar_path())]))
    try:
        yield
    finally:
        if before is None:
            del os.environ[_CLASS_PATH]
        else:
            os.environ[_CLASS_PATH] = before


def complaint(spark: SparkSession, is_patient: bool) -> str | None:
    """Why the server does not serve the session, or may not; None if it does."""
    # A builder gives a session before its server is up, and a query would retry for
    # ten minutes.
    answers: list[str | None] = []
    asking = threading.Thread(target=lambda: answers.append(_ask(spark)), daemon=True)
    asking.start()
    asking.join(None if is_patient else PATIENCE_SECONDS)
    if answers:
        return answers[0]
    return _unknown(f"it has not answered in {PATIENCE_SECONDS} seconds")


def _ask(spark: SparkSession) -> str | None:
    # This comes first because a server may forbid the query, and PySpark logs that.
    if _lists_the_plugin(spark):
        return None
    try:
        report = _reports.of_driver(spark, "status")
    except Exception as refusal:  # noqa: BLE001
        # Whatever the server makes of our query, the session is the user's to have.
        return _unknown(_reports.cause(refusal))
    if report is None:
        return _reports.INSTALL_ON_SERVER
    states = [api["state"] for api in report["apis"]]
    is_turned_off = any(state.endswith("turns ferroblas off") for state in states)
    if report["backend"] != "off" or is_turned_off:
        return None
    return (
        f"ferroblas is off on the Spark Connect server: {states[0]}. Start the server "
        f"with `--conf spark.plugins={PLUGIN}`."
    )


def _lists_the_plugin(spark: SparkSession) -> bool:
    try:
        return _context.lists_the_plugin(spark.conf.get)
    except Exception:  # noqa: BLE001
        # Managed servers hide their configuration.
        return False


def _unknown(cause: str) -> str:
    return (
        f"ferroblas cannot tell whether the Spark Connect server has it: {cause}. A "
        f"client cannot add it; the server needs {_reports.SERVER_OPTIONS}."
    )
