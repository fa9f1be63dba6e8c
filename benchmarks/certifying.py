"""The certificate of 7,920 beside the proof itself, in the CPU time of whole processes."""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from timing import WORDLAB, process, show


def run(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tree, certificate = Path(folder, "tree.txt"), Path(folder, "certificate.parquet")
        solve = [*WORDLAB, "solve", "--tree", tree, "--certificate", certificate]
        check = [*WORDLAB, "check", tree, "--certificate", certificate, "--json"]
        for command in solve, check:  # fills the compilation cache
            process([*command, "--after", "salet:BYBBG"])
        turns = []
        for _ in range(options.slow_runs or options.runs):
            turns.append([process(command) for command in ([*WORDLAB, "solve"], solve, check)])
            found = json.loads(turns[-1][2].output[turns[-1][2].output.index("{") :])
            assert (found["lower_bound"], found["optimal"]) == (7920, True)
        size = certificate.stat().st_size / 1e6
    proof, writing, checking = (
        statistics.median(turn[i].cpu_seconds for turn in turns) for i in range(3)
    )
    show("The proof alone", f"{proof:8.1f} s")
    _show_against("Solving and writing the certificate", writing, proof, 5)
    _show_against("Checking it", checking, proof, 10)
    show("The file", f"{size:8.2f} MB: {_verdict(size, 50)} 50 MB")


def _show_against(what: str, seconds: float, proof: float, most: int) -> None:
    show(
        what, f"{seconds:8.1f} s: {seconds / proof:.2f}x, {_verdict(seconds / proof, most)} {most}x"
    )


def _verdict(figure: float, most: float) -> str:
    return "met" if figure <= most else "MISSED"
