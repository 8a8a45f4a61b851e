"""A builder with no settings of its own, and a second session in the same JVM."""

import work
from pyspark.sql import SparkSession

import ferroblas

builder = ferroblas.enable(SparkSession.builder)
spark = builder.getOrCreate()
facts = {**work.observe(spark), "jars": work.shipped_jars(spark)}
spark.stop()
spark, said = work.with_warnings(ferroblas.enable().getOrCreate)
work.write({**facts, "warnings": said, "next_jars": work.shipped_jars(spark)})
