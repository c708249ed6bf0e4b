"""What the tests in Python share. `.ci/run` shows how each folder is run."""

import os
import subprocess
from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[1] / "sample_images"
PROGRAM = Path(os.environ["UNCLIP"]).resolve()
BUILD = Path(__file__).resolve().parents[1] / "build"


@pytest.fixture
def run(tmp_path):
    """Runs a command in the test's folder, which is its home too, and gives what it printed."""

    def run_there(*words, status=0):
        home = {
            "HOME": str(tmp_path),
            "XDG_CONFIG_HOME": str(tmp_path / ".config"),
            "XDG_CACHE_HOME": str(tmp_path / ".cache"),
            "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}",
            "POCL_CACHE_DIR": str(BUILD / "tests/cache/pocl/kcache"),  # as the other tests left it
        }
        done = subprocess.run(words, cwd=tmp_path, env=os.environ | home, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run_there


@pytest.fixture
def sample(tmp_path):
    """Copies a sample into the test's folder, where an editor may leave its files."""

    def copy(name, as_name="in.dng"):
        (tmp_path / as_name).write_bytes((SAMPLES / f"{name}.dng").read_bytes())
        return as_name

    return copy
