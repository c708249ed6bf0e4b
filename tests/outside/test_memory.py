import json
import re

import numpy as np
import pytest
import tifffile


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    """Two frames of six megapixels, with ragged holes all over."""
    folder = tmp_path_factory.mktemp("card")
    y, x = np.mgrid[:2000, :3000]
    light = 0.5 + 0.4 * (np.sin(0.031 * x + 0.01 * y) + np.sin(0.037 * y - 0.013 * x) + np.sin(0.004 * x))
    tags = [
        (33421, "H", 2, (2, 2)),
        (33422, "B", 4, (0, 1, 1, 2)),
        (50706, "B", 4, (1, 4, 0, 0)),
        (50717, "H", 1, 4095),
    ]
    tags += [(271, "s", 0, "Test"), (272, "s", 0, "Camera")]
    for name in ("a.dng", "b.dng"):
        tifffile.imwrite(folder / name, np.uint16(4095 * light.clip(0, 1)), photometric=32803, extratags=tags)
    return folder


@pytest.mark.parametrize("flags", [[], ["--solver", "qr"], ["--format", "jpg", "--mask", "--report", "page.html"]])
def test_the_budget_is_kept_down_to_the_least_that_works(run, card, tmp_path, flags):
    def attempt(mebibytes):
        command = f'/usr/bin/time -qf %M -o peak unclip "$@" --memory {mebibytes}M || true'
        lines = run("sh", "-c", command, "sh", card, "-o", "out", "--json", "--overwrite", "--threads", "2", *flags)
        return [json.loads(line)["error"] for line in lines.splitlines()], int((tmp_path / "peak").read_text()) / 1024

    budget = int(re.search(r"at least (\d+) MiB", attempt(1)[0][0])[1])
    for _ in range(20):
        errors, peak = attempt(budget)
        assert peak <= budget
        if errors == [None, None]:
            return
        # Each thread keeps some scratch, so at the very edge one file may fit and its twin may not.
        assert all("memory" in error for error in errors if error is not None)
        budget += budget // 6
    pytest.fail("no budget was enough")
