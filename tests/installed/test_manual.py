"""Runs the fenced examples of each page in order. A file's block begins with its name, in a comment."""

import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^(<!-- not run here: [^\n]+ -->\n)?```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
TODAY = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "```" in page.read_text()]
RELEASED = sorted(ROOT.glob("tests/installed/released/*.md"))


@pytest.mark.parametrize("page", TODAY + RELEASED, ids=lambda page: f"{page.parent.name}/{page.stem}")
def test_the_examples_run(page, prefix, run, sample, tmp_path):
    for folder in ["card", "archive"]:
        (tmp_path / folder).mkdir()
        for name in ["a.cr2", "b.nef"]:
            sample("sun_in_orange_sky", f"{folder}/{name}")
    sample("sun_in_orange_sky", "photo.cr2")
    for name in ["build", "sample_images", "scripts"]:
        (tmp_path / name).symlink_to(ROOT / name)

    blocks = BLOCK.findall(page.read_text().replace("/media/card", "card"))
    assert 2 * len(blocks) == page.read_text().count("```")
    for excuse, language, text in blocks:
        if excuse or language == "json":
            continue
        if language == "sh":
            run("bash", "-euo", "pipefail", "-c", text)
        else:
            name = "example.py" if language == "python" else text.split()[1]
            (tmp_path / name).write_text(text)
        if language == "python":
            run(sys.executable, "example.py")
