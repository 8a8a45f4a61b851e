"""A local Connect server that outlives its first client. The scene stops it."""

import socket

import work
from pyspark.sql import SparkSession
from pyspark.sql.connect.local_server import stop_local_connect_server

import ferroblas

with socket.socket() as free:
    free.bind(("127.0.0.1", 0))
    port = free.getsockname()[1]
# With any option but these, PySpark itself would leave spark-defaults.conf unread.
builder = SparkSession.builder.remote("local[1]")
builder = builder.config("spark.local.connect.server.port", port)
builder = builder.config("spark.local.connect.reuse", "TRUE")
try:
    spark = ferroblas.enable(builder).getOrCreate()
    work.write({"site": spark.conf.get("spark.site", None), **work.observe(spark)})
    # At exit, an open session would wait for the server to come back.
    spark.stop()
finally:
    stop_local_connect_server()
