"""What the page saves and shows is what the native program makes."""

import json
import lzma

import numpy as np
import pytest
import tifffile
from browser import ROOT
from PIL import Image

RAWS = ROOT.parent / "shared/raws"
CAMERA_FILES = [
    "bmpcc4k_lakeside.dng",
    "canon_d30_lighter.crw",
    "canon_s40_box_glare.crw",
    "gopro_hero6.dng.xz",
    "kodak dc50 été.KDC",
    "kodak_dc50_chart_blown.kdc",
]
SAME_TAGS = ("Software", "Make", "Model", "Orientation", "AsShotNeutral", "ColorMatrix1")


def read_dng(path, white_count):
    """The photosites in the input's counts, and the tags that must be equal."""
    with tifffile.TiffFile(path) as file:
        first, raw = file.pages[0], file.pages[0].pages[0]
        values = raw.asarray().astype(float)
        if raw.dtype.kind == "f":
            exposure = first.tags["BaselineExposure"].value
            values *= white_count * 2 ** (exposure[0] / exposure[1]) / raw.tags["WhiteLevel"].value
        return values, [first.tags[name].value for name in SAME_TAGS]


def assert_same_dng(saved, native, white_count):
    """Within the tolerance between the CPU and a GPU: 0.1% and one count."""
    (values, tags), (wanted, wanted_tags) = read_dng(saved, white_count), read_dng(native, white_count)
    assert tags == wanted_tags
    np.testing.assert_allclose(values, wanted, rtol=1e-3, atol=1)


def assert_same_jpeg(saved, native):
    """A code that rounds the other way changes its block's quantised coefficients, so a few pixels differ by more."""
    picture, wanted = Image.open(saved), Image.open(native)
    assert dict(picture.getexif()) == dict(wanted.getexif())
    assert picture.info["icc_profile"] == wanted.info["icc_profile"]
    difference = np.abs(np.asarray(picture, np.int16) - np.asarray(wanted, np.int16))
    assert difference.mean() < 0.05
    assert difference.max() <= 12


def compare_outputs(card, source, run, tmp_path, *flags):
    report = json.loads(run("unclip", source, "-o", "native.dng", "--device", "cpu", "--json", *flags))
    run("unclip", source, "-o", "native.jpg", "--device", "cpu", *flags)
    assert card.settle() == "ready"
    assert all(warning in card.text(".facts") for warning in report["warnings"])
    assert_same_dng(card.save("dng"), tmp_path / "native.dng", max(report["clip_levels"]))
    assert_same_jpeg(card.save("jpg"), tmp_path / "native.jpg")
    return report


@pytest.mark.parametrize("name", ["lake_at_sunset", "lanterns_xtrans", "sky_with_roll_off"])
def test_a_sample_is_saved_as_the_program_saves_it(page, run, sample, tmp_path, name):
    source = tmp_path / sample(name)
    compare_outputs(*page.choose(source), source, run, tmp_path)


@pytest.mark.skipif(not RAWS.is_dir(), reason="../shared is absent")
@pytest.mark.parametrize("name", CAMERA_FILES)
def test_a_cameras_file_is_saved_as_the_program_saves_it(page, run, tmp_path, name):
    source = RAWS / name
    if source.suffix == ".xz":
        source = tmp_path / source.stem
        source.write_bytes(lzma.decompress((RAWS / name).read_bytes()))
    compare_outputs(*page.choose(source), source, run, tmp_path)


def test_the_strength_reaches_the_picture_and_the_files(page, run, sample, tmp_path):
    source = tmp_path / sample("sun_in_orange_sky")
    (card,) = page.choose(source)
    usual = card.picture()
    card.press("strength", "END")
    assert card.text("output") == "4.0"
    changed = np.abs(card.picture() - usual).max(axis=2) > 4
    assert changed.mean() > 0.001
    report = compare_outputs(card, source, run, tmp_path, "--strength", "4")
    assert report["highlights_compressed"]  # in the DNG, and so the JPEG must have been rebuilt anew


def test_a_dng_comes_with_its_sidecars(page, run, sample, tmp_path):
    run("unclip", sample("coloured_balls"), "-o", "native.dng", "--device", "cpu")
    (card,) = page.choose(tmp_path / "in.dng")
    assert card.settle() == "ready"
    assert card.save("dng").name == "in_unclip.dng"
    for link, suffix in ((1, "xmp"), (2, "pp3")):
        sidecar = card.download(link)
        assert sidecar.name == f"in_unclip.dng.{suffix}"
        assert sidecar.read_text().splitlines()[:3] == (tmp_path / f"native.dng.{suffix}").read_text().splitlines()[:3]


@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
def test_at_100_percent_it_shows_the_jpegs_own_pixels(open_page, run, sample, tmp_path, orientation):
    source = tmp_path / sample("lake_at_sunset")
    with tifffile.TiffFile(source, mode="r+") as file:
        file.pages[0].tags["Orientation"].overwrite(orientation)
    run("unclip", source, "-o", "native.jpg", "--device", "cpu")
    whole = np.asarray(Image.open(tmp_path / "native.jpg"), float)

    (card,) = open_page(width=400, height=600).choose(source)
    assert card.settle() == "ready"
    card.press("split", "HOME")
    card.control("zoom").click()
    card.await_detail()
    left, top = card.corner()
    assert left > 0 or top > 0
    shown = card.picture()[40:-4, 4:-4]  # clear of the label and the divider
    height, width, _ = shown.shape
    errors = [  # the frame may lie between two rows of the screen
        np.abs(shown - whole[y : y + height, left + 4 : left + 4 + width]).mean() for y in range(top + 39, top + 42)
    ]
    assert min(errors) < 2
