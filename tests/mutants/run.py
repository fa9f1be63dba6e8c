"""Breaks each rule of the search in turn, and requires a test to notice.

    make mutants [ONLY="parts of mutations' names"]

The copy that holds all the mutations is compiled once, while the tests pass with none on. Each
mutant is then a fork of this process, which already has the naive solver's results.
"""

import multiprocessing
import os
import resource
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest

from mutants.grafting import graft, read_mutations

ROOT = Path(__file__).parents[2]
SUBJECTS = [
    "refuting",
    "ceilings",
    "profiles",
    "large_games",
    "tight_limits",
    "questions",
    "search",
]  # the likeliest killers first
TESTS = [ROOT / "tests" / "kernels" / f"test_{subject}.py" for subject in SUBJECTS]
# The count of nodes changes with sound edits too, so it is no witness of a wrong result.
PYTEST = [*map(str, TESTS), "-xq", "-m", "not system or one_in", "-k", "not node_count"]
CPU_SECONDS = 30  # for one test: a mutant may never finish
NO_MUTATION = 0


def install_copy(folder, mutations):
    package = folder / "wordlab"
    shutil.copytree(ROOT / "pipeline", package)
    for part in ("kernels", "configs", "data"):
        shutil.copytree(ROOT / part, package / part)
    shutil.copy(Path(__file__).with_name("switch.py"), package / "kernels")
    for module in {mutation.module for mutation in mutations}:
        (package / "kernels" / "search" / f"{module}.py").write_text(graft(module, mutations))
    sys.path.insert(0, str(folder))


class Witness:
    """A pytest plugin that names the test that fails. Those that killed before are asked first."""

    def __init__(self, failures, killers):
        self.failures, self.killers = failures, killers

    def pytest_collection_modifyitems(self, items):
        items.sort(key=lambda item: item.name not in self.killers)

    def pytest_runtest_logstart(self):
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.failures.put(report.head_line)


def run_mutant(number, witness):
    from wordlab.kernels.switch import switch

    switch.value = number
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    quiet = ["--tb=no", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    pytest.main(PYTEST + quiet, [witness])


def killer_of(number, killers):
    """The first test that fails, or the signal that ends the tests; None if they pass."""
    context = multiprocessing.get_context("fork")
    failures = context.SimpleQueue()
    mutant = context.Process(target=run_mutant, args=(number, Witness(failures, killers)))
    mutant.start()
    mutant.join()
    if mutant.exitcode < 0:
        return signal.strsignal(-mutant.exitcode)
    return None if failures.empty() else failures.get()


def main(wanted):
    mutations = read_mutations()
    chosen = [m for m in mutations if any(part in str(m) for part in wanted or [""])]
    if not chosen:
        return "No mutation has such a name."
    with tempfile.TemporaryDirectory() as folder:
        install_copy(Path(folder), mutations)
        # Only a thread can end a test that hangs in a kernel.
        if pytest.main([*PYTEST, "--tb=line", "--timeout-method=thread"]) != pytest.ExitCode.OK:
            return "The tests fail with no mutation on."
        # On a machine too slow for the limit, every mutant would seem killed.
        if killer := killer_of(NO_MUTATION, []):
            return f"A fork with no mutation on is killed too: {killer}."
        killers = []
        for mutation in chosen:
            killers.append(killer_of(mutation.number, killers))
            print(f"{mutation!s:<80} {killers[-1] or 'SURVIVED'}", flush=True)
    survivors = killers.count(None)
    print(f"{len(chosen) - survivors} of {len(chosen)} mutants were killed.")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
