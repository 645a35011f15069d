"""The chart must show the times that were measured."""

import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import chart
import test_bench
from process import BenchError
from programs import Program
from ranges import Range
from rows import Outcome, Row, Timing


def result(name: str, ours: float, **peers: float) -> tuple[Row, Outcome | None]:
    row = Row(name, Range(0, 1), Program("gpusieve", lambda _: []), [], None)
    return row, Outcome(Timing([ours]), {peer: Timing([value]) for peer, value in peers.items()})


class ChartTest(unittest.TestCase):
    def test_bars_are_logarithmic_and_labelled(self) -> None:
        results = [result("count 1e12, GPU", 0.1, near=1, far=100), result("sum 1e12, GPU", 5)]
        root = ElementTree.fromstring(chart.draw(results, "cores & <cards>"))
        bars = [shape for shape in root if shape.get("height") == str(chart.BAR)]
        ours, near, far = (float(bar.attrib["width"]) for bar in bars)
        self.assertGreater(ours, 0)
        self.assertAlmostEqual(far - near, 2 * (near - ours), delta=0.3)
        self.assertEqual(len({bar.get("fill") for bar in bars}), 3)
        words = set(root.itertext())
        self.assertLessEqual({"Count primes to 1e12", "100 ms", "far", "cores & <cards>"}, words)
        self.assertNotIn("5 s", words)

    def test_needs_a_peer(self) -> None:
        self.assertRaises(BenchError, chart.draw, [result("sum 1e12, GPU", 5)], "")

    def test_plain_names(self) -> None:
        for name, plain in {
            "high count 1e15:+1e11, GPU": ("Count primes 1e11 wide at 1e15", "gpusieve on the GPU"),
            "list 1e10 to /dev/null, defaults": ("List primes to 1e10 as text", "with no options"),
            "query twins 1e11, CPU, 1 thread": ("Count twins to 1e11", "on the CPU, 1 thread"),
        }.items():
            self.assertEqual(chart.plain_name(name), plain)

    def test_only_right_answers_are_drawn(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "chart.svg")
            self.assertEqual(test_bench.bench("1e3", f"--chart={path}", answer=169)[0], 1)
            self.assertFalse(path.exists())
            self.assertEqual(test_bench.bench("1e3", f"--chart={path}")[0], 0)
            self.assertIn("Count primes to 1e3", path.read_text())
