"""A session for a server that is not up yet, which PySpark gives without a word."""

import socket

import work
from pyspark.sql import SparkSession

import ferroblas

ferroblas._server.PATIENCE_SECONDS = 0.5
with socket.socket() as closed:
    closed.bind(("127.0.0.1", 0))
    builder = SparkSession.builder.remote(f"sc://127.0.0.1:{closed.getsockname()[1]}")
    spark, said = work.with_warnings(ferroblas.enable(builder).getOrCreate)
work.write({"session": type(spark).__name__, "warnings": said})
# At exit, PySpark itself would wait for the server.
spark.client.close()
