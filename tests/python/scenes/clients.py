"""Each kind of builder, as a client of the Connect server at the second argument."""

import sys

import work
from pyspark.sql import SparkSession
from pyspark.sql.connect.client import DefaultChannelBuilder
from pyspark.sql.connect.session import SparkSession as ConnectSession

import ferroblas

URL = sys.argv[2]


class Vendors:
    """Like Databricks' builder, it is none of PySpark's and has no options."""

    def getOrCreate(self):
        return remote().create()


def remote():
    return SparkSession.builder.remote(URL)


def by_channel():
    return ConnectSession.builder.channelBuilder(DefaultChannelBuilder(URL))


def twice():
    builder = ferroblas.enable(ferroblas.enable(remote()))
    builder.getOrCreate()
    return builder.getOrCreate()


starts = {
    "remote": lambda: ferroblas.enable(remote()).getOrCreate(),
    "create": lambda: ferroblas.enable(remote()).create(),
    "channel": lambda: ferroblas.enable(by_channel()).getOrCreate(),
    "vendor": lambda: ferroblas.enable(Vendors()).getOrCreate(),
    "twice": twice,
}
said = {}
for name, start in starts.items():
    spark, said[name] = work.with_warnings(start)
    assert spark.range(3).count() == 3
refusal = None
try:
    ferroblas.enable(remote()).config("spark.ferroblas.strict", " True ").getOrCreate()
except RuntimeError as error:
    refusal = str(error)
work.write({"warnings": said, "refusal": refusal, **work.observe(spark)})
