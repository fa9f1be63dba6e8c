"""What is stored is reused when it is right, and only then."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from unittest import mock

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wordlab
from wordlab import InputError, Lab, RunError, WordlabWarning
from wordlab.jobs.base import Conclusion, PlannedJob
from wordlab.jobs.solve.planning import batches, stage
from wordlab.store import sealing
from wordlab.store.results import Results

from clusters import stamps, tables
from support import WORDLAB, call, call_json, shipped, write_words

ANSWERS, GUESSES = shipped("wordle-answers")[::60], shipped("wordle-guesses")[::300]
GAME = wordlab.load_game(answers=ANSWERS, guesses=GUESSES)
HARMS = {
    "cut": lambda file: file.write_bytes(file.read_bytes()[:-9]),
    "changed": lambda file: file.write_bytes(file.read_bytes().replace(b"PAR1", b"PAR1!", 1)),
    "emptied": lambda file: file.write_bytes(b""),
    "missing": lambda file: file.unlink(),
}


def play(out, **options):
    return Lab(out, workers=1, **options).evaluate(GAME, "exclude", repeats=6)


def prove(out, **options):
    with mock.patch.multiple(batches, LEAST_BATCH_SECONDS=0, BATCH_GROWTH=2):  # many checkpoints
        return Lab(out, workers=1, **options).solve(GAME, every=True)


def interrupt(job, out, done):
    def strike(progress):
        if progress.done >= done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        job(out, progress=strike)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    play(out := tmp_path_factory.mktemp("played"))
    return out


@pytest.fixture(scope="module")
def proven(tmp_path_factory):
    prove(out := tmp_path_factory.mktemp("proven"))
    return out


@pytest.fixture
def out(played, tmp_path):
    """A copy of a finished job."""
    return shutil.copytree(played, tmp_path / "results")


def test_a_finished_job_is_not_touched_unless_forced(out, played):
    before = stamps(out)
    play(out)
    assert stamps(out) == before
    play(out, force=True)
    assert not stamps(out) & before
    assert tables(out) == tables(played)


def test_an_interrupted_job_shows_its_progress_and_goes_on(tmp_path, played):
    interrupt(play, tmp_path, 4)
    (job,) = Lab(tmp_path).jobs()
    assert (job["finished"], job["done"], job["total"]) == (False, 4, 6)
    assert re.search(r"partial 4/6 +strategy=exclude", call("jobs", "--out", tmp_path).stdout)
    stored = stamps(tmp_path)
    play(tmp_path)
    assert stored < stamps(tmp_path)
    assert tables(tmp_path) == tables(played)


def test_an_unfinished_job_is_called_by_its_files(tmp_path):
    game, out = wordlab.load_game(answers=write_words(tmp_path / "pets.txt", ANSWERS)), tmp_path

    def play_pets(out, **options):
        Lab(out, workers=1, **options).evaluate(game, "exclude", repeats=3)

    interrupt(play_pets, out, 1)
    assert [(job["title"], job["finished"]) for job in Lab(out).jobs()] == [(game.title, False)]
    assert re.search(r"pets.* partial 1/3", call("jobs", "--out", out).stdout)
    play_pets(out)
    assert [(job["title"], job["finished"]) for job in Lab(out).jobs()] == [(game.title, True)]


def test_any_change_makes_another_job(tmp_path):
    def game(**changes):
        return wordlab.load_game(**{"answers": ANSWERS, "guesses": GUESSES} | changes)

    changes = [{"answers": ANSWERS[1:]}, {"guesses": GUESSES[1:]}, {"mode": "hard"}]
    with Lab(tmp_path, workers=1) as lab:
        for each in [GAME, game(max_guesses=5), *(game(**change) for change in changes)]:
            lab.evaluate(each, "exclude")
            lab.solve(each)
        lab.evaluate(GAME, "exclude", seed=1)
        lab.evaluate(GAME, "exclude", repeats=2)
        lab.evaluate(GAME, f"exclude:opener={ANSWERS[0]}")
        lab.solve(GAME, top=2)
        lab.solve(GAME, bound=500)
        lab.solve(GAME, openers=ANSWERS[:2])
        assert len(lab.jobs()) == 16
        lab.solve(game(answers=ANSWERS[::-1]))  # the order of a list is no change
        assert len(lab.jobs()) == 16


@pytest.mark.parametrize(
    ("table", "harm"),
    [("games", harm) for harm in HARMS] + [("summary", "missing"), ("jobs", "cut")],
)
def test_a_bad_file_is_named_and_alone_computed_again(out, played, table, harm):
    file = max(out.glob(f"{table}/*/*"))
    others = {stamp for stamp in stamps(out, "games") if stamp[0] != file}
    HARMS[harm](file)
    with pytest.warns(WordlabWarning, match=re.escape(str(file))):
        play(out)
    assert others <= stamps(out, "games")
    assert tables(out) == tables(played)


def test_reading_a_damaged_table_says_what_to_do(out):
    HARMS["changed"](file := max(out.glob("games/*/*")))
    with pytest.raises(RunError, match=f"{file.name}.*--remove {file.parent.name}"):
        Lab(out).table("games")


@pytest.mark.parametrize("note", ["", "[]", '{"done": "x"}'])
def test_a_job_with_damaged_records_is_partial_and_can_be_removed(out, note):
    HARMS["cut"](row := max(out.glob("jobs/*/*")))
    Results(out).write(f"_work/{row.parent.name}/job.json", note.encode())
    assert [(job["job"], job["finished"]) for job in Lab(out).jobs()] == [(row.parent.name, False)]
    Lab(out).remove(row.parent.name)
    assert Lab(out).jobs() == []


def test_a_stopped_proof_settles_no_opener_twice(tmp_path, proven, monkeypatch):
    settled, checkpoint = [], Results.checkpoint

    def spy(results, job, findings):
        settled.extend(finding["opener"] for finding in findings if finding.get("exact"))
        checkpoint(results, job, findings)

    monkeypatch.setattr(Results, "checkpoint", spy)
    interrupt(prove, tmp_path, 20)
    assert 20 <= len(settled) < len(GAME.guesses)
    prove(tmp_path)
    assert sorted(settled) == list(GAME.guesses)
    assert tables(tmp_path) == tables(proven)


def test_a_proof_does_without_its_bad_checkpoints(tmp_path, proven):
    with mock.patch.object(stage.StageSearch, "compact"):  # as if it were killed
        interrupt(prove, tmp_path, 40)
    wrong, emptied, missing, *_ = tmp_path.glob("_work/*/*.checkpoint")
    wrong.write_text(json.dumps([{"opener": 0, "total": 1, "exact": True}]))
    HARMS["emptied"](emptied)
    missing.unlink()
    with pytest.warns(WordlabWarning) as warned:
        prove(tmp_path)
    for file in (wrong, emptied):
        assert any(file.name in str(warning.message) for warning in warned)
    assert tables(tmp_path) == tables(proven)


def test_what_killed_commands_left_is_cleared_away(out):
    job = Lab(out).jobs()[0]["job"]
    for leftover in (draft := out / "_work/drafts/half", note := out / f"_work/{job}/job.json"):
        leftover.parent.mkdir(exist_ok=True)
        leftover.write_text("PAR1")
    play(out)
    assert not note.exists()
    Lab(out, workers=1).rank(GAME)
    assert not draft.exists()


@pytest.mark.parametrize("listings", [1, 2, 3])
def test_looking_at_a_job_does_not_undo_another_commands_finish(played, tmp_path, listings):
    results, job = Results(tmp_path), Lab(played).jobs()[0]["job"]
    countdown, list_files = iter(range(listings - 1, -99, -1)), results.folder.list

    def list_and_be_overtaken(name):
        found = list_files(name)
        if next(countdown) == 0:
            shutil.copytree(played, tmp_path, dirs_exist_ok=True)
        return found

    results.folder.list = list_and_be_overtaken
    results.inspect(job, ["games", "summary"])
    assert tables(tmp_path) == tables(played)


def test_no_summary_is_made_of_shards_that_were_removed_meanwhile(tmp_path):
    def remove_one(progress):
        if progress.done == 3:
            min(tmp_path.glob("games/*/*")).unlink()

    with pytest.raises(RunError, match="removed while in use"):
        play(tmp_path, progress=remove_one)
    assert "summary" not in tables(tmp_path)


def test_other_programs_read_the_tables_while_a_job_runs(out):
    counts = []

    def count_rows(_):
        games = out / "games"
        by_duckdb = duckdb.sql(f"SELECT * FROM '{games}/*/*.parquet'").fetchall()
        read = [by_duckdb, pd.read_parquet(games), pl.read_parquet(games), pq.read_table(games)]
        counts.append({len(rows) / len(ANSWERS) for rows in read})

    Lab(out, workers=1, progress=count_rows).evaluate(GAME, ["entropy", "random"])
    assert counts == [{6}, {7}, {8}]


def move_behind_a_link(path, elsewhere):
    path.symlink_to(moved := path.rename(elsewhere))
    return moved


@pytest.mark.parametrize("linked", ["games", "games/*", "games/*/00003*", "jobs/*"])
def test_links_are_followed_and_a_broken_one_is_named(out, played, tmp_path, linked):
    moved = move_behind_a_link(link := max(out.glob(linked)), tmp_path / "elsewhere")
    assert Lab(out).jobs() == Lab(played).jobs()
    assert Lab(out).table("games") == Lab(played).table("games")
    count = call_json("query", "SELECT count(*) n FROM games JOIN jobs USING (job)", "--out", out)
    assert count == {"rows": [{"n": 6 * len(ANSWERS)}]}
    moved.rename(tmp_path / "unmounted")
    for ask in (play, lambda out: Lab(out).jobs()):
        with pytest.raises(RunError, match=f"{re.escape(str(link))}' is a link to .* missing"):
            ask(out)


def test_removing_a_linked_job_spares_what_the_link_leads_to(out, tmp_path):
    moved = move_behind_a_link(link := max(out.glob("games/*")), tmp_path / "elsewhere")
    Lab(out).remove(link.name)
    assert (Lab(out).jobs(), len(list(moved.iterdir()))) == ([], 6)


def test_a_folder_that_cannot_be_read_is_named(out):
    (locked := max(out.glob("games/*"))).chmod(0)
    as_anyone = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    command = [*as_anyone, *WORDLAB, "query", "FROM games", "--out", out]
    done = subprocess.run(command, capture_output=True, text=True)
    locked.chmod(0o700)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Permission denied: '{locked}'" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["report"], 2),
        (["query"], 0),
        (["query", "FROM replies"], 0),
        (["jobs"], 0),
        (["jobs", "--remove", "rank-0"], 2),
        (["assist", "--answers", "words.txt", "--json"], 0),
        (["review", "--answers", "words.txt", "ab", "--answer", "ab"], 0),
    ],
)
def test_commands_that_only_read_make_nothing(tmp_path, monkeypatch, arguments, status):
    monkeypatch.chdir(tmp_path)
    words = write_words(tmp_path / "words.txt", ["ab", "ba"])
    call(*arguments, "--out", "typo/results", status=status)
    assert (Lab("typo").jobs(), len(Lab("typo").table("games"))) == ([], 0)
    assert list(tmp_path.iterdir()) == [words]


def test_the_report_adds_only_its_page(out):
    shutil.rmtree(out / "_work")
    before = set(out.rglob("*"))
    call("report", "--out", out)
    assert set(out.rglob("*")) - before == {out / "report.html"}


@pytest.mark.parametrize("table", ["games", "jobs"])
def test_a_query_mentions_a_job_that_lacks_a_file(out, table):
    assert call("query", "FROM games", "--out", out).stderr == ""
    max(out.glob(f"{table}/*/*")).unlink()
    assert "Unfinished jobs: 1 of 1" in call("query", "FROM games", "--out", out).stderr


def test_a_job_may_have_no_rows_or_no_file_for_a_table(tmp_path):
    class Sparse(PlannedJob):
        kind, tables = "sparse", ("openers",)

        def parts(self):
            return []

        def conclude(self, read):
            assert read("openers", ["guess"]).to_pydict() == {"guess": []}
            return [Conclusion(self.writer("answers"), {"answer": [], "position": []})]

    for is_cached in (False, True):
        with Lab(tmp_path, workers=1) as lab:
            lab._runner.run([Sparse(GAME)])
        assert [run.cached for run in lab.log] == [is_cached]
    assert [job["finished"] for job in lab.jobs()] == [True]
    assert call_json("query", "FROM answers, openers", "--out", tmp_path) == {"rows": []}


def test_jobs_lists_and_removes(out):
    Lab(out, workers=1).rank(GAME)
    played, ranked = call_json("jobs", "--out", out)["jobs"]
    assert (played["kind"], played["finished"]) == ("evaluate", True)
    assert played["parameters"]["repeats"] == 6
    assert call_json("jobs", "--out", out, "--remove", played["job"]) == {"jobs": [ranked]}
    assert tables(out).keys() == {"jobs", "openers"}


@pytest.mark.parametrize("job", ["", "..", "evaluate", "evaluate-0"])
def test_only_a_listed_job_can_be_removed(out, played, job):
    with pytest.raises(InputError, match="Unknown job"):
        Lab(out).remove(job)
    assert tables(out) == tables(played)


def test_a_newer_format_is_refused(out):
    (out / "_work" / "format").write_text("99\n")
    with pytest.raises(InputError, match="format 99"):
        play(out)


def test_a_newer_format_is_refused_in_a_copy_of_the_tables_alone(out):
    shutil.rmtree(out / "_work")
    row = pq.read_table(file := max(out.glob("jobs/*/*")))
    newer = row.set_column(row.column_names.index("format"), "format", pa.array([99]))
    file.write_bytes(sealing.encode(newer.replace_schema_metadata(), str(file.relative_to(out))))
    for ask in (play, lambda out: Lab(out).jobs()):
        with pytest.raises(InputError, match="format 99"):
            ask(out)


@pytest.mark.system
def test_output_to_a_full_disk_is_a_plain_failure(out):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*WORDLAB, "jobs", "--out", out], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [b"Error: [Errno 28] No space left on device."]
