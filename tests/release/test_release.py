"""What was written against d1e5601, or stored by it, works as it did."""

import json
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

import wordlab

RELEASE = Path(__file__).parent / "d1e5601"
SEEN = json.loads((RELEASE / "seen.json").read_text())
programs = SimpleNamespace(**runpy.run_path(str(RELEASE / "programs.py")))


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "copy"))
    shutil.unpack_archive("results.zip")


def as_released(now, then):
    """What is seen now, without the keys that have been added since. Times may differ."""
    now = json.loads(json.dumps(now))
    if isinstance(now, dict) and isinstance(then, dict):
        kept = {key: as_released(now[key], then[key]) for key in now if key in then}
        return kept | ({"seconds": then["seconds"]} if kept.get("seconds") else {})
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now


@pytest.mark.parametrize("line", programs.COMMANDS)
@pytest.mark.one_in(6)
def test_commands_give_the_same_json_and_status_and_find_their_jobs_finished(line):
    assert as_released(programs.command(line), SEEN["commands"][line]) == SEEN["commands"][line]


@pytest.mark.parametrize("program", ["flags", "python", "tables"])
def test_programs_see_the_same(program):
    assert as_released(getattr(programs, program)(), SEEN[program]) == SEEN[program]


def test_the_report_shows_the_stored_jobs():
    programs.command("report")
    page = Path("results/report.html").read_text()
    shown = [job for job in wordlab.Lab().jobs() if job["kind"] in ("evaluate", "solve")]
    assert len(shown) > 10
    assert [job["job"] for job in shown if job["job"] not in page] == []


def test_a_stopped_proof_goes_on_from_its_checkpoints():
    (stopped,) = [job for job in wordlab.Lab().jobs() if not job["finished"]]
    reports = []
    lab = wordlab.Lab(progress=reports.append)
    assert as_released(programs.stopped_proof(lab), SEEN["stopped_proof"]) == SEEN["stopped_proof"]
    assert [run.job for run in lab.log] == [stopped["job"]]
    settled = [report.done for report in reports if report.done]
    assert stopped["total"] / 3 < settled[0] < stopped["total"]
    assert all(job["finished"] for job in lab.jobs())
