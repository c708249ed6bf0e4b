"""What the package installs besides its module."""

import multiprocessing
import sys
from pathlib import Path

import pytest
import unclip

PREFIX = Path(sys.prefix)
COMMAND = PREFIX / "bin/unclip"


def test_the_command_is_the_program(run, sample, tmp_path):
    name = sample("coloured_balls", "a $b; été.dng")
    run(COMMAND, name, "-o", "ours.dng")
    run("unclip", name, "-o", "theirs.dng")
    assert (tmp_path / "ours.dng").read_bytes() == (tmp_path / "theirs.dng").read_bytes()
    run(COMMAND, "missing.cr2", "-o", "out", status=1)
    run(COMMAND, "--no-such-flag", status=2)


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        ("bash", "bash-completion/completions/unclip"),
        ("zsh", "zsh/site-functions/_unclip"),
        ("fish", "fish/vendor_completions.d/unclip.fish"),
    ],
)
def test_completion_comes_with_it(shell, script, run):
    assert (PREFIX / "share" / script).read_text() == run("unclip", "completion", shell)


def test_a_forked_process_writes_an_exr_after_its_parent_has(sample, tmp_path):
    source = tmp_path / sample("coloured_balls")
    unclip.rebuild(source, tmp_path / "parent.exr", device="cpu")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply_async(unclip.rebuild, (source, tmp_path / "child.exr"), {"device": "cpu"}).get(120)
    assert (tmp_path / "child.exr").read_bytes() == (tmp_path / "parent.exr").read_bytes()
