"""What the scenes share. A scene's first argument is the file for its facts."""

import dataclasses
import gc
import json
import sys
import warnings
from pathlib import Path

from pyspark.ml.clustering import KMeans
from pyspark.ml.functions import array_to_vector
from pyspark.sql import functions

import ferroblas

CLUSTERS = 40
FEATURES = 120


def points(spark, rows):
    """Around centres whose coordinates are the bits of their number, times 100."""
    cluster = functions.col("id") % CLUSTERS
    coordinates = functions.transform(
        functions.sequence(functions.lit(0), functions.lit(FEATURES - 1)),
        lambda i: (
            functions.floor(cluster / functions.pow(2, i % 6)) % 2 * 100.0
            + functions.hash("id", i) / 2**31
        ),
    )
    table = spark.range(0, rows, 1, 4)
    return table.select(array_to_vector(coordinates).alias("features")).cache()


def fit(spark, rows=6000):
    """Whether KMeans finds the centres."""
    model = KMeans(k=CLUSTERS, seed=1, maxIter=5).fit(points(spark, rows))
    found = {
        sum(round(centre[bit] / 100) << bit for bit in range(6))
        for centre in model.clusterCenters()
    }
    return found == set(range(CLUSTERS))


def observe(spark):
    status, statistics = ferroblas.status(spark), ferroblas.statistics(spark)
    print(status, statistics, sep="\n\n", flush=True)
    return {
        "served": status.served,
        "status": dataclasses.asdict(status),
        "calls": [dataclasses.asdict(row) for row in statistics.rows],
        "text": f"{status}\n{statistics}",
    }


def fit_and_observe(spark, rows=6000):
    found = fit(spark, rows)
    # A Connect model that is collected while Python exits makes PySpark hang.
    gc.collect()
    return {"clusters_found": found, **observe(spark)}


def shipped_jars(spark):
    return spark._jsc.sc().listJars().mkString(",")


def with_warnings(start):
    """What `start` returns, and the warnings of ours that it gives."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = start()
    return result, [str(w.message) for w in caught if w.category is RuntimeWarning]


def write(facts):
    Path(sys.argv[1]).write_text(json.dumps(facts))


def on_two_executors(builder):
    return (
        builder.config("spark.cores.max", 2)
        .config("spark.scheduler.minRegisteredResourcesRatio", 1)
        .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
    )
