"""Runs a PySpark program, but keeps its application up until a file appears.

Arguments: the program, then the file.
"""

import runpy
import sys
import time
from pathlib import Path
from unittest import mock

from pyspark.sql import SparkSession


def main() -> None:
    program, release = sys.argv[1:]
    with mock.patch.object(SparkSession, "stop"):
        runpy.run_path(program, run_name="__main__")
    while not Path(release).exists():
        time.sleep(0.2)
    SparkSession.builder.getOrCreate().stop()


if __name__ == "__main__":
    main()
