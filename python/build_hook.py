"""Puts the jar into the wheel: the one that FERROBLAS_JAR names, or else a new one."""

from __future__ import annotations

import os
import re
import subprocess
import sysconfig
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TOOLS = "a JDK 17 or later, Rust, a C compiler and pip"

# By the folder's name in the jar. Each version of macOS is the oldest that Rust supports.
TAGS = {
    "macos-aarch64": "macosx_11_0_arm64",
    "macos-x86_64": "macosx_10_12_x86_64",
    "windows-aarch64": "win_arm64",
    "windows-x86_64": "win_amd64",
}


class JarHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        given = os.environ.get("FERROBLAS_JAR")
        jar = Path(given).resolve() if given else build_jar(Path(self.root))
        build_data["force_include"][str(jar)] = "ferroblas/ferroblas.jar"
        if not is_for_any_driver(platforms := platforms_in(jar)):
            tags = ".".join(sorted(map(tag_of, platforms)))
            build_data.update(pure_python=False, tag=f"py3-none-{tags}")


def build_jar(root: Path) -> Path:
    gradle = root / ("gradlew.bat" if os.name == "nt" else "gradle/run.sh")
    # pip's isolation works through these, and would hide pip from the build.
    isolating = ("PYTHONPATH", "PYTHONNOUSERSITE", "PIP_BUILD_TRACKER")
    environment = {k: v for k, v in os.environ.items() if k not in isolating}
    command = [str(gradle), "--no-daemon", "--console=plain", ":java:jar"]
    if subprocess.run(command, cwd=root, env=environment, check=False).returncode:
        raise RuntimeError(
            f"ferroblas's jar could not be built, which takes {TOOLS}. Install a "
            "wheel instead, or name a built jar in FERROBLAS_JAR."
        )
    return root / "build/libs/ferroblas.jar"


def platforms_in(jar: Path) -> set[str]:
    with zipfile.ZipFile(jar) as contents:
        names = "\n".join(contents.namelist())
    return set(re.findall(r"dev/ferroblas/native/([^/\n]+)/[^/\n]", names))


def is_for_any_driver(platforms: set[str]) -> bool:
    """A release's jar is for Linux executors, whatever machine ships it to them."""
    has_linux = any(platform.startswith("linux-") for platform in platforms)
    return not platforms or (len(platforms) > 1 and has_linux)


def tag_of(platform: str) -> str:
    """Not this Python's own, which on macOS may claim two CPUs, or another than Java's."""
    if linux := re.fullmatch(r"linux-(\w+)(-musl)?", platform):
        return f"{'musllinux_1_2' if linux[2] else 'linux'}_{linux[1]}"
    # A jar for any other system can only have been built on it.
    return TAGS.get(platform) or re.sub(r"[-.]", "_", sysconfig.get_platform())
