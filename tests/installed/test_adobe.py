"""Adobe's own SDK reads what we write."""

import json

import dngpy
import numpy as np
import pytest

BLACK, WHITE = 256, 4095  # of the samples


@pytest.mark.parametrize("bits", ["16", "32"])
def test_it_finds_the_measured_counts_and_the_colour(bits, run, sample, tmp_path):
    source = sample("lake_at_sunset")
    stops = json.loads(run("unclip", source, "-o", "out.dng", "--bits", bits, "--json"))["headroom_stops"]
    before, after = (dngpy.Dng(str(tmp_path / name)) for name in (source, "out.dng"))
    assert after.get_baseline_exposure() == pytest.approx(stops, abs=0.01)
    assert after.get_white_balance() == before.get_white_balance()
    assert after.get_bayer_pattern() == before.get_bayer_pattern()
    counts = after.raw_pixels if bits == "16" else BLACK + after.raw_pixels * (WHITE - BLACK) * 2**stops
    measured = before.raw_pixels < WHITE
    assert np.array_equal(np.rint(counts[measured]), before.raw_pixels[measured])
    assert counts.max() > 2 * WHITE
