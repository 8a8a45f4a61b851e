"""Draws a picture beside each calls.csv, survey.csv and jobs.csv in a folder."""

import csv
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import geometric_mean

import matplotlib
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, LogLocator, NullLocator

Row = Mapping[str, str]
Pictures = Iterator[tuple[str, Figure]]

WIDTH = 9
PEERS = {"stock": "over stock", "tuned": "over tuned OpenBLAS"}


def label_plainly(axis: Axis) -> None:
    axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(FormatStrFormatter("%g"))
    axis.set_minor_locator(NullLocator())


def bars(title: str, series: Mapping[str, Mapping[str, float]]) -> Figure:
    """Each ratio is a bar that starts at 1, so that a loss points the other way."""
    names = list(dict.fromkeys(name for ratios in series.values() for name in ratios))
    height = 1.2 + 0.11 * (1 + len(series)) * len(names)
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    axes = figure.subplots()
    thickness = 0.8 / len(series)
    for index, (label, ratios) in enumerate(series.items()):
        offset = (index - (len(series) - 1) / 2) * thickness
        places = [names.index(name) + offset for name in ratios]
        lengths = [ratio - 1 for ratio in ratios.values()]
        drawn = axes.barh(places, lengths, thickness, left=1, label=label)
        texts = [f"{ratio:.2f}" for ratio in ratios.values()]
        axes.bar_label(drawn, texts, padding=2, fontsize=7)
    axes.set_xscale("log")
    axes.use_sticky_edges = False
    label_plainly(axes.xaxis)
    axes.set_yticks(range(len(names)), names, fontsize=8)
    axes.set_ylim(len(names), -1)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_title(title)
    figure.legend(loc="outside lower center", ncols=len(series))
    return figure


def calls(rows: list[Row]) -> Pictures:
    ratios = {
        f"{row['call']} ({row['best_peer']})": float(row["over_best_peer"])
        for row in rows
        if row["over_best_peer"]
    }
    if ratios:
        series = {"over the best peer, which is in brackets": ratios}
        yield "calls", bars("Speed of ferroblas on one thread", series)


def survey(rows: list[Row]) -> Pictures:
    compared = [row for row in rows if row["over_best_peer"]]
    if compared:
        figure = Figure(figsize=(WIDTH, 4.5), layout="constrained")
        axes = figure.subplots()
        sides = [
            max(map(int, re.findall(r"\d+", row["call"].split()[-1])))
            for row in compared
        ]
        axes.scatter(
            sides, [float(row["over_best_peer"]) for row in compared], s=12, alpha=0.6
        )
        axes.axhline(1, color="black", linewidth=0.8)
        axes.set(
            xscale="log",
            yscale="log",
            xlabel="The longest side",
            ylabel="Speed over the best peer",
        )
        label_plainly(axes.xaxis)
        label_plainly(axes.yaxis)
        axes.set_title(
            f"The calls of seed {rows[0]['seed']}, on one thread and JDK {rows[0]['jdk']}"
        )
        yield "survey", figure


def jobs(rows: list[Row]) -> Pictures:
    """A picture for each Spark. A contender's time is the geometric mean of its runs."""
    times: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for row in rows:
        name = f"{row['title']} ({row['set']})"
        times[row["version"], row["contender"]][name].append(float(row["seconds"]))
    for version in [
        version for version, contender in times if contender == "ferroblas"
    ]:
        ours = times[version, "ferroblas"]
        series = {
            label: {
                name: geometric_mean(seconds) / geometric_mean(ours[name])
                for name, seconds in times[version, peer].items()
                if name in ours
            }
            for peer, label in PEERS.items()
            if (version, peer) in times
        }
        if series:
            title = f"Speed with ferroblas, on Spark {version}"
            yield f"jobs-{version}", bars(title, series)


def draw(folder: Path) -> None:
    # Text stays text, and equal figures give equal files.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "ferroblas"})
    for pictures in (calls, survey, jobs):
        for file in folder.rglob(f"{pictures.__name__}.csv"):
            rows: list[Row] = list(csv.DictReader(file.read_text().splitlines()))
            for name, figure in pictures(rows):
                figure.savefig(file.with_name(f"{name}.svg"), metadata={"Date": None})


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
