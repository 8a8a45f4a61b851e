"""A session that `enable` has no part in. The second argument is its jars."""

import sys

import work
from pyspark.sql import SparkSession

import ferroblas

builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", False)
spark = builder.config("spark.jars", sys.argv[2]).getOrCreate()
facts = {"backend": spark._jvm.dev.ferroblas.Ferroblas.backend()}
_, facts["warnings"] = work.with_warnings(
    lambda: ferroblas.enable(builder).getOrCreate()
)
spark.conf.set("spark.ferroblas.threads", "1")
work.write({**facts, **work.fit_and_observe(spark)})
