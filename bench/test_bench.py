"""The benchmark must notice wrong answers. Run with: python3 -m unittest discover bench"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from identities import class_total, gap_total, last_step
from process import BenchError
from ranges import Range, parse_range
from sweep_cells import Cell, read_cells
from sweep_measure import Sweep
from sweep_report import auto_losses, mismatches, steps

GPUSIEVE = os.environ.get("GPUSIEVE_BUILD", "build") + "/gpusieve"


def bench(*words: str, version: str = "12.0", answer: int = 168) -> tuple[int, str]:
    """Run the benchmark beside a made-up primesieve."""
    with tempfile.TemporaryDirectory() as folder:
        peer = Path(folder, "primesieve")
        peer.write_text(
            f'#!/bin/sh\n[ "$1" = --version ] && echo primesieve {version} || echo {answer}\n'
        )
        peer.chmod(0o700)
        script = Path(__file__).with_name("bench.py")
        options = [f"--gpusieve={GPUSIEVE}", f"--primesieve={peer}", "--budget=0", "--rows=CPU"]
        done = subprocess.run(
            [sys.executable, script, *options, *words], capture_output=True, text=True, check=False
        )
    return done.returncode, done.stdout + done.stderr


class BenchTest(unittest.TestCase):
    def expect(self, result: tuple[int, str], status: int, text: str) -> None:
        self.assertEqual(result[0], status, result[1])
        self.assertIn(text, result[1])

    def test_ranges_are_exact(self) -> None:
        self.assertEqual(parse_range("1.8e19+1:+1e3"), Range(18 * 10**18 + 1, 18 * 10**18 + 1001))
        self.assertEqual(parse_range("2^64-1"), Range(0, 2**64 - 1))
        for text in ("", "2.5", "2^64", "5:4", "1e9x"):
            self.assertRaises(ValueError, parse_range, text)

    def test_agreement(self) -> None:
        self.expect(bench("1e3"), 0, "168 (known, peer)")

    def test_a_wrong_peer(self) -> None:
        self.expect(bench("1001", answer=169), 1, "MISMATCH: primesieve")
        self.expect(bench("1e3", "--peer=echo=echo {stop}"), 1, "MISMATCH: echo")

    def test_a_wrong_list(self) -> None:
        self.expect(bench("--rows=list 1e6"), 1, "MISMATCH: the lists differ")

    def test_an_old_primesieve(self) -> None:
        self.expect(bench("1e3", version="11.0"), 1, "conda-forge")

    def test_a_slow_peer_is_left_out(self) -> None:
        self.expect(bench("1e8", "--limit=1e-9"), 0, "left out")


class IdentityTest(unittest.TestCase):
    def test_gaps(self) -> None:
        sizes = [{"gap": 2, "count": 1}, {"gap": 4, "count": 1}]
        gaps = {"first": 5, "last": 11, "min_gap": 4, "histogram": sizes}
        large = [{"gap": 4, "start": 7, "end": 11}]
        self.assertEqual(gap_total(gaps, large), 3)
        self.assertRaises(BenchError, gap_total, gaps, [])
        self.assertRaises(BenchError, gap_total, gaps | {"last": 13}, large)

    def test_classes(self) -> None:
        self.assertEqual(class_total({"counts": [0, 3, 1, 4]}, []), 8)
        self.assertRaises(BenchError, class_total, {"counts": [1, 3, 1, 3]}, [])

    def test_steps(self) -> None:
        steps, last = {"step": 10, "stop": 20}, {"x": 20, "count": 8}
        self.assertEqual(last_step(steps, [{"x": 10, "count": 4}, last]), 8)
        self.assertRaises(BenchError, last_step, steps, [{"x": 10, "count": 5}, last])
        self.assertRaises(BenchError, last_step, steps, [last])


class SweepTest(unittest.TestCase):
    def test_writes_its_table_and_picture(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            tsv = Path(folder, "sweep.tsv")
            options = [f"--gpusieve={GPUSIEVE}", f"--tsv={tsv}", "--heights=1e12", "--limit=20"]
            script = Path(__file__).with_name("sweep.py")
            subprocess.run(
                [sys.executable, script, *options, "--widths", "1e2", "1e3"],
                capture_output=True,
                check=True,
            )
            self.assertEqual({c.count for c in read_cells(tsv) if c.width == "1e3"}, {37})
            self.assertIn("1e12", ElementTree.parse(tsv.with_suffix(".svg")).getroot().itertext())

    def test_a_slow_cell_is_left_out(self) -> None:
        self.assertEqual(
            list(Sweep(GPUSIEVE, ["1e18"], ["1e12"], 0.05).command_cells("cpu", [])), []
        )

    def test_finds_the_worst(self) -> None:
        cells = [
            Cell("1e14", "1e2", "cpu", "cpu", 4, 1, 1),
            Cell("1e14", "1e3", "cpu", "cpu", 30, 50, 50),
            Cell("1e14", "1e3", "gpu", "gpu", 31, 1, 10),
            Cell("1e14", "1e3", "auto", "cpu", 30, 50, 50),
        ]
        self.assertEqual([ratio for ratio, _ in steps(cells)], [50])
        self.assertEqual([ratio for ratio, _ in auto_losses(cells)], [float("inf"), 5])
        self.assertEqual(len(mismatches(cells)), 1)
