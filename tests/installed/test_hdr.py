"""Google's libultrahdr, as imagecodecs wraps it, reads what we write."""

import imagecodecs
import numpy as np
import pytest
import tifffile


@pytest.mark.parametrize("space", ["srgb", "p3"])
def test_an_hdr_screen_gets_the_rebuilt_range_and_any_other_the_finished_picture(space, run, sample, tmp_path):
    source = sample("lake_at_sunset")
    for words in (["light.tif"], ["plain.jpg", "--tone", "fixed"], ["hdr.jpg", "--tone", "fixed", "--hdr"]):
        run("unclip", source, "--colorspace", space, "-o", *words)
    plain, with_gains = ((tmp_path / name).read_bytes() for name in ("plain.jpg", "hdr.jpg"))
    assert np.array_equal(imagecodecs.jpeg8_decode(with_gains), imagecodecs.jpeg8_decode(plain))

    light = 1.08 * 2**0.85 * tifffile.imread(tmp_path / "light.tif")  # as docs/pictures.md gives it
    shown = imagecodecs.ultrahdr_decode(with_gains)[..., :3].astype(np.float32)
    highlights = light.min(axis=2) > 0.5
    assert light[highlights].max() > 8
    stops = np.log2(shown[highlights] / light[highlights])
    assert np.abs(stops.mean(axis=0)).max() < 0.02
    assert np.quantile(np.abs(stops), 0.99) < 0.15
