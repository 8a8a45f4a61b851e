"""Runs a job as it would run without ferroblas, and compares the two."""

from __future__ import annotations

import json
import time
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Iterator

from ferroblas import _reports
from ferroblas._table import Table

if TYPE_CHECKING:
    from pyspark.ml import Estimator, Transformer
    from pyspark.sql import DataFrame, SparkSession

_OVER_CONNECT = (
    "ferroblas cannot be disabled over Spark Connect, where a client cannot mark the "
    "jobs of a fit. Run this in a classic session, as with spark-submit, or run "
    "`python -m ferroblas report` on the server's event log."
)
_UNPINNED = (
    "ferroblas cannot be disabled for one thread, as this PySpark does not keep a "
    "thread in the JVM for each of Python's. Start it with PYSPARK_PIN_THREAD=true."
)


@dataclass(frozen=True)
class StageComparison:
    """One estimator's best times, and how far its two models differ."""

    name: str
    stock_seconds: float
    ferroblas_seconds: float
    # The largest relative difference; None if the models could not be read.
    difference: float | None
    agrees: bool
    # Why the models could not be compared.
    obstacle: str | None


@dataclass(frozen=True, repr=False)
class Comparison(Table):
    # The time without ferroblas over the time with it.
    speedup: float
    # Whether every stage was compared, and differs only by rounding.
    agrees: bool
    stages: list[StageComparison]
    cells: list[list[str]]
    notes: list[str]

    def _cells(self) -> list[list[str]]:
        return self.cells

    def _notes(self) -> list[str]:
        return self.notes


@contextmanager
def disabled(spark: SparkSession) -> Iterator[None]:
    """Within it, this thread's jobs run stock netlib and Spark's own loops.

    That holds on the driver and the executors. Other threads' jobs stay served.
    """
    block = _ask(spark, "disabled")
    try:
        yield
    finally:
        block.close()


def compare(estimator: Estimator[Any], data: DataFrame, rounds: int = 2) -> Comparison:
    """Fits an estimator, or each one of a pipeline, without ferroblas and with it.

    It prints the times, and how far the models differ. Each side has one fit to warm
    up, and then `rounds` that are timed.
    """
    from pyspark.ml import Estimator

    if not isinstance(estimator, Estimator):
        raise TypeError(
            "ferroblas.compare takes an estimator or a Pipeline, and then a DataFrame; "
            f"it was given a {type(estimator).__name__}"
        )
    spark = _session_of(data)
    trial = _ask(spark, "trial", rounds)
    stages = _stages(estimator)
    while stages and not isinstance(stages[-1], Estimator):
        stages.pop()
    for place, stage in enumerate(stages, start=1):
        if isinstance(stage, Estimator):
            transformer = _fit_both_ways(stage, data, trial)
        else:
            transformer = stage
            trial.addTransformer(type(stage).__name__)
        if place < len(stages):
            data = transformer.transform(data)
    facts = json.loads(trial.result().toJson())
    facts["stages"] = [StageComparison(**stage) for stage in facts["stages"]]
    comparison = Comparison(**facts)
    print(comparison)
    return comparison


def _fit_both_ways(
    estimator: Estimator[Any],
    data: DataFrame,
    trial: Any,  # noqa: ANN401
) -> Transformer:
    """Returns a model fitted without us, from which both sides of later stages go on."""
    trial.beginEstimator(type(estimator).__name__)
    stock: Any = None
    while trial.wantsFit():
        with nullcontext() if trial.isNextServed() else disabled(_session_of(data)):
            start = time.perf_counter()
            # A new DataFrame, since one keeps its RDD, and so its shuffles' results.
            model = estimator.fit(data.alias("input"))
            seconds = time.perf_counter() - start
        stock = model if stock is None else stock
        trial.addFit(seconds, _in_jvm(model))
    return stock  # type: ignore[no-any-return]


def _stages(stage: Any) -> list[Any]:  # noqa: ANN401
    from pyspark.ml import Pipeline

    if isinstance(stage, Pipeline):
        return [each for inner in stage.getStages() for each in _stages(inner)]
    return [stage]


def _in_jvm(model: Any) -> object:  # noqa: ANN401
    """None for a model that is written in Python, or has such a part."""
    try:
        return model._to_java()
    except (AttributeError, TypeError, ValueError):
        return None


def _session_of(data: Any) -> Any:  # noqa: ANN401
    """PySpark before 3.3 has only the older name."""
    if hasattr(type(data), "sparkSession"):
        return data.sparkSession
    if not hasattr(data, "sql_ctx"):
        raise TypeError(
            f"ferroblas.compare fits a DataFrame, not a {type(data).__name__}"
        )
    return data.sql_ctx.sparkSession


def _ask(spark: Any, method: str, *arguments: object) -> Any:  # noqa: ANN401
    """Calls the same method as a Java program would, on this thread's twin in the JVM."""
    if not _reports.is_classic(spark):
        raise RuntimeError(_OVER_CONNECT)

    from py4j.clientserver import ClientServer  # type: ignore
    from py4j.protocol import Py4JJavaError  # type: ignore

    if not _reports.has_jar():
        raise RuntimeError(_reports.ENABLE_FIRST)
    pins_threads = isinstance(spark.sparkContext._gateway, ClientServer)
    if not pins_threads:
        raise RuntimeError(_UNPINNED)
    entry = getattr(spark._jvm.dev.ferroblas.spark.FerroblasSpark, method)
    try:
        return entry(spark._jsparkSession, *arguments)
    except Py4JJavaError as error:
        raise RuntimeError(error.java_exception.getMessage()) from error
