"""Files appear whole or not at all."""

import errno
import os
import uuid
from pathlib import Path

import pytest

from wordlab import InputError, RunError
from wordlab.store.folder import Folder


@pytest.mark.parametrize(
    "location",
    [
        "plain",
        "slash/",
        "./a/../dotted",
        "odd [1]* ü",
        "link",
        "file://{here}/url",
        "memory://{new}",
    ],
)
def test_writing_listing_and_removing(tmp_path, monkeypatch, location):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").mkdir()
    (tmp_path / "link").symlink_to("a")
    folder = Folder(location.format(here=tmp_path, new=uuid.uuid4().hex))
    assert (folder.read("t/job/1"), folder.list("t")) == (None, [])
    for name in ("t/job/2", "t/job/1", "t/job2/1"):
        folder.write(name, name.encode())
    assert folder.read("t/job/1") == b"t/job/1"
    assert folder.list("t/job") == ["t/job/1", "t/job/2"]
    folder.remove("t/job")
    assert (folder.list("t"), folder.list("_work")) == (["t/job2/1"], [])


@pytest.mark.parametrize("inside", ["", "deeper"])
def test_a_file_is_no_folder(tmp_path, inside):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="give a folder"):
        Folder(tmp_path / "file" / inside)


def test_an_unknown_kind_of_url():
    with pytest.raises(InputError, match="Cannot use --out 'odd://x'"):
        Folder("odd://x")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    folder = Folder(tmp_path)
    folder.write("t/1", b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(RunError, match="No space left on device"):
        folder.write("t/1", b"new")
    assert (folder.read("t/1"), folder.list("_work")) == (b"old", [])


def test_a_write_survives_another_command_sweeping_its_draft(tmp_path, monkeypatch):
    sweeps = [Folder(tmp_path).sweep_drafts]
    monkeypatch.setattr(os, "fsync", lambda _: sweeps and sweeps.pop()())
    Folder(tmp_path).write("t/1", b"content")
    assert not sweeps
    assert (tmp_path / "t" / "1").read_bytes() == b"content"


@pytest.mark.parametrize(
    ("step", "code"),
    [("fsync", errno.ESTALE), ("replace", errno.EACCES)],
    ids=["NFS: swept from another machine", "Windows: the old file is being read"],
)
def test_a_write_survives_a_collision_on_other_systems(tmp_path, monkeypatch, step, code):
    def fail_once(*arguments):
        monkeypatch.undo()
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, step, fail_once)
    Folder(tmp_path).write("t/1", b"content")
    assert [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()] == [b"content"]


@pytest.mark.parametrize("code", [errno.EBUSY, errno.EACCES], ids=["NFS", "Windows"])
def test_a_draft_that_is_open_elsewhere_is_left(tmp_path, monkeypatch, code):
    def remove_unless_open(path, remove=os.remove):
        if path.endswith("open"):
            raise OSError(code, os.strerror(code))
        remove(path)

    folder = Folder(tmp_path)
    for name in ("open", "stale"):
        folder.write(f"_work/drafts/{name}", b"half")
    monkeypatch.setattr(os, "remove", remove_unless_open)
    folder.sweep_drafts()
    assert folder.list("_work") == ["_work/drafts/open"]


def test_a_link_may_lead_to_another_disk(tmp_path, monkeypatch):
    def replace_within_a_disk(draft, target, replace=os.replace):
        if "far" not in Path(draft).resolve().parts:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(draft, target)

    (tmp_path / "far").mkdir()
    (tmp_path / "t").symlink_to("far")
    monkeypatch.setattr(os, "replace", replace_within_a_disk)
    Folder(tmp_path).write("t/1", b"content")
    assert [(f.name, f.read_bytes()) for f in (tmp_path / "far").iterdir()] == [("1", b"content")]
