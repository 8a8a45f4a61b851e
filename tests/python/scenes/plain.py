"""A script as users write it. The second argument is its master, if any."""

import sys

import work
from pyspark.sql import SparkSession

import ferroblas

builder = work.on_two_executors(ferroblas.enable(SparkSession.builder))
spark = (builder.master(sys.argv[2]) if sys.argv[2:] else builder).getOrCreate()
work.write({**work.fit_and_observe(spark), "jars": work.shipped_jars(spark)})
spark.stop()
