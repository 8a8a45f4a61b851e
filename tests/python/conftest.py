import json
import os
import subprocess
import sys
from pathlib import Path

import pyspark
import pytest

SCENES = Path(__file__).with_name("scenes")
SPARK_HOME = Path(pyspark.__file__).parent


class Runner:
    """Runs scenes in processes of their own, since each needs a new JVM."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("SPARK_", "PYSPARK_", "FERROBLAS_"))
            or name.startswith("FERROBLAS_TEST_")
        }
        self.environment.update(
            SPARK_HOME=str(SPARK_HOME),
            SPARK_LOCAL_IP="127.0.0.1",
            SPARK_LOCAL_HOSTNAME="localhost",
            SPARK_WORKER_DIR=str(folder / "work"),
            PYSPARK_PYTHON=sys.executable,
            # Each JVM lives for seconds.
            JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        )
        self.output = ""

    def command(self, *words, status=0, seconds=480):
        ended = subprocess.run(
            [str(word) for word in words],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=seconds,
            check=False,
        )
        self.output = ended.stdout
        assert (ended.returncode == 0) == (status == 0), self.output
        return self.output

    def scene(self, name, *arguments, through=(sys.executable,)):
        """Returns the facts that the scene has written."""
        facts = self.folder / "facts.json"
        facts.unlink(missing_ok=True)
        self.command(*through, SCENES / f"{name}.py", facts, *arguments)
        return json.loads(facts.read_text())

    def submit(self, *options):
        home = Path(self.environment["SPARK_HOME"])
        return (home / "bin/spark-submit", *options)

    def own_spark_home(self):
        """One of links, which a test may add to."""
        home = self.folder / "spark home"
        (home / "jars").mkdir(parents=True)
        for name in ("bin", "python"):
            (home / name).symlink_to(SPARK_HOME / name)
        for jar in (SPARK_HOME / "jars").iterdir():
            (home / "jars" / jar.name).symlink_to(jar)
        self.environment["SPARK_HOME"] = str(home)
        return home


@pytest.fixture
def runner(tmp_path):
    return Runner(tmp_path)


def assert_served(facts, jvms):
    """On that many JVMs, the driver included, and with KMeans on the replaced loops."""
    status = facts["status"]
    assert facts["served"], facts["text"]
    assert len(status["jvms"]) == jvms, facts["text"]
    for jvm in status["jvms"]:
        assert jvm["backend"] == "openblas"
        assert jvm["apis"] and all(api["served"] for api in jvm["apis"])
        assert {
            "name": "kmeans",
            "served": True,
            "state": "in use",
            "remedy": None,
        } in (jvm["replacements"])
    workers = [jvm["name"] for jvm in status["jvms"][1:]] or ["driver"]
    for name in workers:
        rows = [row for row in facts["calls"] if row["jvm"] == name]
        assert any(row["routine"] == "sgemm" and row["seconds"] > 0 for row in rows)
    assert facts["clusters_found"]
