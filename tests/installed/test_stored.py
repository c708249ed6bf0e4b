"""What version 0.1.0 stored: a DNG of the sample `coloured_balls`, its sidecars, and the settings that made them."""

import json
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "released/stored"


@pytest.fixture
def rebuild(run, sample, tmp_path):
    shutil.copytree(STORED, tmp_path / "out")
    sample("coloured_balls", "balls.dng")
    return lambda *flags: json.loads(
        run("unclip", "balls.dng", "-o", "out", "--config", "out/settings.toml", "--json", *flags)
    )


def test_its_output_counts_as_done_and_can_be_read(rebuild, run):
    assert rebuild()["status"] == "skipped"
    assert json.loads(run("unclip", "out/balls.dng", "-o", "balls.png", "--json"))["status"] == "ok"


def test_other_settings_do_not_replace_its_output(rebuild, tmp_path):
    assert rebuild("--strength", "2")["output"] != "out/balls.dng"
    assert all((tmp_path / "out" / path.name).read_bytes() == path.read_bytes() for path in STORED.iterdir())


def test_its_sidecars_follow_a_new_output(rebuild, tmp_path):
    report = rebuild("--overwrite", "--headroom", "2")
    assert (report["output"], report["warnings"]) == ("out/balls.dng", [])
    assert "Compensation=2.0000" in (tmp_path / "out/balls.dng.pp3").read_text()
