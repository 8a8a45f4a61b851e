"""Spark's own history server, on the loopback interface."""

import socket
import subprocess
import time
from contextlib import contextmanager

from scenes import pages

PATIENCE_SECONDS = 120


@contextmanager
def history_server(runner, logs, application, jar):
    """Yields the application's address, and leaves the server's log in `runner.output`."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"-Dspark.history.fs.logDirectory={logs} -Dspark.history.ui.port={port}"
    environment = {**runner.environment, "SPARK_HISTORY_OPTS": options}
    if jar:
        environment["SPARK_DIST_CLASSPATH"] = str(jar)
    command = [
        f"{runner.environment['SPARK_HOME']}/bin/spark-class",
        "org.apache.spark.deploy.history.HistoryServer",
    ]
    output = runner.folder / "history.log"
    with output.open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        _await_listing(f"http://127.0.0.1:{port}", application, server, output)
        yield f"http://127.0.0.1:{port}/history/{application}"
    finally:
        runner.output = output.read_text()
        server.kill()
        server.wait()


def _await_listing(address, application, server, output):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            if application in pages.fetch(f"{address}/api/v1/applications"):
                return
        except OSError:
            pass
        time.sleep(0.3)
    raise AssertionError(output.read_text())
