"""`python -m ferroblas`: manages the jar in a Spark installation, and reads its logs."""

from __future__ import annotations

import argparse
import filecmp
import os
import subprocess
import sys
from pathlib import Path

from ferroblas import _installation
from ferroblas._jar import jar_path


def install(home: str | None) -> int:
    """copy the jar into Spark's jars/, so that every session is served"""
    jar, replaced = _installation.install(_installation.jars_folder(home))
    for old in replaced:
        print(f"Removed {old}")
    print(f"Installed {jar}. It serves each JVM that starts from now on.")
    return 0


def uninstall(home: str | None) -> int:
    """remove it from there"""
    folder = _installation.jars_folder(home)
    jars = _installation.installed(folder)
    for jar in jars:
        jar.unlink()
        print(f"Removed {jar}")
    if not jars:
        print(f"{folder} has no ferroblas jar.")
    return 0


def doctor(home: str | None) -> int:
    """say what loads on this machine, and what this Spark would get"""
    folder = _installation.jars_folder(home)
    jars = _installation.installed(folder)
    for jar in jars:
        same = filecmp.cmp(jar, jar_path(), shallow=False)
        print(f"{jar} is {'' if same else 'not '}the jar of this package.")
    if not jars:
        print(f"{folder} has no ferroblas jar: use ferroblas.enable, or install.")
    if len(jars) > 1:
        print("Only one of them is used. `python -m ferroblas install` leaves one.")
    command = [_java(), "-jar", str(jars[0] if jars else jar_path()), "doctor"]
    print(flush=True)
    machine = subprocess.call(command)
    print("\nMLlib's loops in this Spark:", flush=True)
    spark = subprocess.call([*command, "--spark", str(folder)])
    return machine or spark or int(len(jars) > 1)


def report(home: str | None, log: str, json: bool) -> int:
    """say what an event log's job would gain, or what ferroblas did in it"""
    spark = ["--spark", str(_installation.jars_folder(home))]
    command = [_java(), "-jar", str(jar_path()), "report", *spark]
    return subprocess.call([*command, *["--json"] * json, "--", log])


def path(home: str | None) -> int:
    """print where this package's jar is"""
    print(jar_path())
    return 0


def _java() -> str:
    home = os.environ.get("JAVA_HOME")
    return str(Path(home, "bin", "java")) if home else "java"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m ferroblas")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for run in (install, uninstall, doctor, report, path):
        command = commands.add_parser(run.__name__, help=run.__doc__)
        command.set_defaults(run=run, home=None)
        if run is not path:
            command.add_argument(
                "--spark-home",
                dest="home",
                help="by default SPARK_HOME, else this Python's PySpark",
            )
        if run is report:
            command.add_argument("log", help="a file, or a rolling log's folder")
            command.add_argument("--json", action="store_true", help="print JSON")
    arguments = vars(parser.parse_args())
    try:
        return int(arguments.pop("run")(**arguments))
    except OSError as error:
        print(f"ferroblas: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
