"""The pictures show the ratios that the CSV files hold."""

import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import charts


class ChartsTest(unittest.TestCase):
    def texts(self, stem: str, table: str, picture: str) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, f"{stem}.csv").write_text(table)
            charts.draw(Path(folder))
            svg = ElementTree.parse(Path(folder, f"{picture}.svg"))
        return [text.text or "" for text in svg.findall(".//{*}text")]

    def test_a_job_has_the_ratio_of_its_mean_times(self) -> None:
        runs = [("stock", 8), ("stock", 18), ("tuned", 2), ("ferroblas", 4)]
        table = "version,contender,set,title,seconds\n" + "".join(
            f'4.3.0,{contender},small,"a <b>, c",{time}\n' for contender, time in runs
        )
        texts = self.texts("jobs", table, "jobs-4.3.0")
        self.assertLessEqual({"3.00", "0.50", "a <b>, c (small)"}, set(texts))

    def test_a_call_without_a_peer_has_no_bar(self) -> None:
        table = "call,best_peer,over_best_peer\nddot 10,Vector,0.76\ndgesv 4,,\n"
        texts = self.texts("calls", table, "calls")
        self.assertLessEqual({"ddot 10 (Vector)", "0.76"}, set(texts))
        self.assertFalse(any("dgesv" in text for text in texts))

    def test_the_survey_places_a_call_by_its_longest_side(self) -> None:
        row = {
            "jdk": "17",
            "seed": "2",
            "call": "dsyr2 U 7x30",
            "over_best_peer": "1.5",
        }
        ((_, figure),) = charts.survey([row])
        dots = figure.axes[0].collections[0].get_offsets()
        self.assertEqual(str(dots), "[[30.0 1.5]]")
