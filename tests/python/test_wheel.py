"""The wheels that the sources give for jars of various platforms."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

SOURCES = Path(os.environ["FERROBLAS_TEST_SOURCES"])
LINUX = ["linux-x86_64", "linux-aarch64", "linux-x86_64-musl"]


def write_jar(path, platforms):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("dev/ferroblas/build.properties", "version=1")
        for platform in platforms:
            jar.writestr(f"dev/ferroblas/native/{platform}/library", platform)


@pytest.mark.parametrize(
    ("platforms", "tag"),
    [
        (["macos-aarch64"], "macosx_11_0_arm64"),
        (["macos-x86_64"], "macosx_10_12_x86_64"),
        (["macos-x86_64", "macos-aarch64"], "macosx_10_12_x86_64.macosx_11_0_arm64"),
        (["windows-x86_64"], "win_amd64"),
        (["linux-x86_64"], "linux_x86_64"),
        (["linux-aarch64"], "linux_aarch64"),
        (["linux-x86_64-musl"], "musllinux_1_2_x86_64"),
        (LINUX, "any"),
    ],
)
def test_the_tag_follows_the_jar(tmp_path, monkeypatch, platforms, tag):
    write_jar(tmp_path / "given.jar", platforms)
    monkeypatch.setenv("FERROBLAS_JAR", str(tmp_path / "given.jar"))
    builder = WheelBuilder(str(SOURCES))
    [wheel] = builder.build(directory=str(tmp_path), versions=["standard"])
    assert wheel.endswith(f"-py3-none-{tag}.whl")


def test_a_release_has_only_wheels_that_serve_linux_executors(tmp_path):
    builds = {"linux": LINUX, "mac": ["macos-aarch64"]}
    for build, platforms in builds.items():
        for name in ("ferroblas.jar", "ferroblas-slim.jar"):
            write_jar(tmp_path / build / "libs" / name, platforms)
    (tmp_path / "linux/libs/ferroblas.cdx.json").touch()
    (tmp_path / "mac/wheel").mkdir()
    (tmp_path / "mac/wheel/ferroblas-1-py3-none-macosx_11_0_arm64.whl").touch()
    # This Python has hatchling, so pip need fetch none. It reads 0 as "no isolation".
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    subprocess.run(
        [SOURCES / "gradle/join-release.sh", "release", *builds],
        cwd=tmp_path,
        env={**os.environ, "PATH": path, "PIP_NO_BUILD_ISOLATION": "0"},
        check=True,
    )
    [wheel] = tmp_path.glob("release/*.whl")
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as contents:
        names = zipfile.ZipFile(contents.open("ferroblas/ferroblas.jar")).namelist()
    assert [name.split("/")[3] for name in names[1:]] == [*LINUX, "macos-aarch64"]
