import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from wordlab.cluster.identity import IDENTITY

from support import ROOT

FOLDERS = {"pipeline": "", "kernels": "kernels/", "configs": "configs/", "data": "data/"}


@pytest.mark.system
def test_the_wheel_is_whole_and_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    leftovers = shutil.ignore_patterns(".*", "__pycache__", "build", "results", "*.egg-info")
    shutil.copytree(ROOT, source, ignore=leftovers)
    expected = {
        f"wordlab/{prefix}{path.relative_to(source / folder).as_posix()}"
        for folder, prefix in FOLDERS.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {
        name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name
    } == expected

    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        site,
        wheel,
    ]
    subprocess.run(install, check=True, capture_output=True)
    # Without `site`, the editable install of the checkout is out of sight.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    outside = {
        "cwd": tmp_path,
        "env": os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *libraries])},
    }
    python = [sys.executable, "-S"]
    printed = subprocess.check_output(
        [*python, site / "bin" / "wordlab", "rank", "--game=nyt", "--json"], **outside
    )
    assert json.loads(printed)["openers"][0]["guess"] == "roate"
    where = "import wordlab.cluster.identity as i; print(i.__file__, i.IDENTITY)"
    found = subprocess.check_output([*python, "-c", where], text=True, **outside)
    assert found.strip() == f"{site / 'wordlab/cluster/identity.py'} {IDENTITY}"
