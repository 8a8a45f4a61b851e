"""Local Spark Connect, with or without `enable`, and clients in another process.

Any further arguments are the server's settings.
"""

import json
import socket
import subprocess
import sys
from pathlib import Path

import work
from pyspark.sql import SparkSession

import ferroblas

# A local client looks only at the usual port.
with socket.socket() as probe:
    assert probe.connect_ex(("127.0.0.1", 15002)), "another Connect server is running"
builder = SparkSession.builder.remote("local[2]").config("spark.ui.enabled", False)
builder = builder.config("spark.connect.grpc.binding.address", "127.0.0.1")
builder = builder.config(map=dict(setting.split("=") for setting in sys.argv[3:]))
if sys.argv[2] != "stock":
    ferroblas.enable(builder)
observe = work.fit_and_observe if sys.argv[2] == "fit" else work.observe
spark = builder.getOrCreate()
facts = observe(spark)
try:
    ferroblas.compare(work.KMeans(), spark.range(1))
except RuntimeError as refusal:
    facts["compare"] = str(refusal)
clients = Path(__file__).with_name("clients.py")
subprocess.run([sys.executable, clients, "remote.json", "sc://localhost"], check=True)
work.write({**facts, "remote": json.loads(Path("remote.json").read_text())})
