"""Workers on one machine share a reply matrix, and leave nothing behind."""

import os
import resource
import sys
from pathlib import Path

import cloudpickle
import numpy as np
import pytest
from distributed import Client

import wordlab
from wordlab.cluster import neighbours
from wordlab.cluster.neighbours import PREFIX, common_array
from wordlab.engine.search import Solver
from wordlab.engine.workspace import Workspace

from clusters import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere nothing is shared")
cloudpickle.register_pickle_by_value(sys.modules[__name__])  # workers cannot import the tests


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(neighbours, "FOLDER", tmp_path)
    return tmp_path


def array(name="one"):
    return common_array(name, (100, 64), np.dtype(np.uint16))


def is_shared(first, second):
    first[-1, -1] += 1
    return first[-1, -1] == second[-1, -1]


def common_files():
    """The inodes of the matrices that this process has mapped."""
    lines = Path("/proc/self/maps").read_text().splitlines()
    return [line.split()[4] for line in lines if PREFIX in line]


def test_neighbours_hold_one_matrix_for_as_long_as_the_lab(client, game, tmp_path):
    with wordlab.Lab(tmp_path / "there", client=client) as lab:
        solution = lab.solve(game, top=20)
        first, second = client.run(common_files).values()
    assert first == second != []
    assert solution.tree == wordlab.Lab(tmp_path / "here", workers=1).solve(game).tree
    wait_for(lambda: not any(client.run(common_files).values()))


@pytest.mark.system
def test_a_lone_worker_keeps_its_matrix_to_itself(cluster, game, tmp_path):
    with (
        Client(cluster.start(workers=1).address, set_as_default=False) as client,
        wordlab.Lab(tmp_path, client=client) as lab,
    ):
        lab.solve(game)
        assert list(client.run(common_files).values()) == [[]]


def test_what_the_memory_held_before_does_not_matter(game):
    def tree(workspace):
        return Solver(workspace, 1 << 20, 6).opener_tree(workspace.start, 0)

    assert tree(Workspace(game, lambda shape, dtype: np.ones(shape, dtype))) == tree(
        Workspace(game)
    )


def test_only_one_name_is_one_memory(folder):
    first = array()
    assert is_shared(first, array())
    assert not is_shared(first, array("other"))


def test_the_name_goes_with_the_array(folder):
    held = array()
    assert [file.stat().st_size for file in folder.iterdir()] == [held.nbytes]
    del held
    assert not any(folder.iterdir())


def test_the_name_goes_soon_and_the_memory_stays(folder, monkeypatch):
    monkeypatch.setattr(neighbours, "NAMED_SECONDS", 0.1)
    held = array()
    held[:] = 7
    wait_for(lambda: not any(folder.iterdir()))
    assert (held == 7).all()
    assert not is_shared(held, array())


def test_names_left_by_killed_workers_are_swept(folder):
    left, unrelated = folder / f"{PREFIX}left", folder / "unrelated"
    for file in left, unrelated:
        file.touch()
        os.utime(file, (0, 0))
    array()
    assert list(folder.iterdir()) == [unrelated]


def open_to_all(path):
    path.touch()
    path.chmod(0o666)


def linked(path):
    path.with_name("target").touch(0o600)
    path.symlink_to("target")


def without_folder(path):
    path.parent.rmdir()


@pytest.mark.parametrize("spoil", [open_to_all, linked, without_folder])
def test_memory_is_private_where_it_cannot_be_shared_safely(folder, spoil):
    spoil(folder / f"{PREFIX}one")
    assert not is_shared(array(), array())
    assert not any(file.stat().st_size for file in folder.glob("*"))


def test_another_users_file_is_not_used(folder, monkeypatch):
    theirs = array()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert not is_shared(theirs, array())


def test_memory_is_private_where_there_is_no_room(folder):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        first, second = array(), array()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not is_shared(first, second)
    assert not any(folder.iterdir())
