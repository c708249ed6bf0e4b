"""EXR and TIFF files that other programs have written, and what other programs read in ours."""

import json

import numpy as np
import pytest
import tifffile

# Every value is exact in 16 bits.
LIGHT = (np.random.default_rng(1).integers(1, 1024, (45, 70, 3)) / 1024).astype(np.float32)


@pytest.fixture
def convert(run, tmp_path):
    """Gives the report on a file with nothing clipped, and the pixels that come out."""

    def through(name, status=0):
        words = [name, "-o", "out.tif", "--clip-levels", "9", "--json", "--overwrite"]
        report = json.loads(run("unclip", *words, status=status))
        return report, None if status else tifffile.imread(tmp_path / "out.tif")

    return through


@pytest.fixture
def exr(run, tmp_path):
    def write(*words):
        tifffile.imwrite(tmp_path / "light.tif", LIGHT, photometric="rgb")
        run("oiiotool", "light.tif", *words, "-o", "in.exr")
        return "in.exr"

    return write


@pytest.mark.parametrize("planar", ["contig", "separate"])
@pytest.mark.parametrize(
    ("kind", "layout"),
    [
        ("f4", {"rowsperstrip": 7, "compression": "lzw"}),
        ("f4", {"tile": (16, 32), "compression": "zlib", "predictor": True}),
        ("f2", {"byteorder": ">"}),
        ("f8", {"bigtiff": True, "tile": (32, 16)}),
    ],
)
def test_a_tiff_is_read_in_any_layout(kind, layout, planar, convert, tmp_path):
    values = (LIGHT if planar == "contig" else LIGHT.transpose(2, 0, 1)).astype(kind)
    tifffile.imwrite(tmp_path / "in.tif", values, photometric="rgb", planarconfig=planar, **layout)
    report, pixels = convert("in.tif")
    assert np.allclose(pixels, LIGHT, atol=1e-5) and report["warnings"] == []


@pytest.mark.parametrize(
    "words", ["-d half --tile 16 16", "--origin -5+9 --compression piz", "--chnames beauty.R,beauty.G,beauty.B"]
)
def test_an_exr_is_read_in_any_layout(words, convert, exr):
    report, pixels = convert(exr(*words.split()))
    assert np.allclose(pixels, LIGHT, atol=1e-5) and report["warnings"] == []


@pytest.mark.parametrize("name", ["in.exr", "in.tif"])
@pytest.mark.parametrize("words", ["--ch R,G,B,A=1", "--dup --siappend"])
def test_what_is_left_out_is_named(name, words, convert, exr, run):
    run("oiiotool", exr(), *words.split(), "-o", f"more_{name}")
    report, pixels = convert(f"more_{name}")
    assert np.allclose(pixels, LIGHT, atol=1e-5) and "only red, green and blue" in report["warnings"][0]


@pytest.mark.parametrize("name", ["in.exr", "in.tif"])
def test_a_portrait_is_turned_upright(name, convert, exr, run):
    run("oiiotool", exr(), "--orientation", "6", "-o", f"turned_{name}")
    assert np.allclose(convert(f"turned_{name}")[1], np.rot90(LIGHT, -1), atol=1e-5)


@pytest.mark.parametrize("name", ["in.exr", "in.tif"])
def test_a_picture_that_cannot_be_used_says_why(name, convert, exr, run, tmp_path):
    run("oiiotool", exr(), "--ch", "R", "-o", f"grey_{name}")
    assert "red, green and blue" in convert(f"grey_{name}", 1)[0]["error"]
    whole = (tmp_path / name.replace("in.tif", "light.tif")).read_bytes()
    for kept in [3, 100, len(whole) // 2, len(whole) - 1]:
        (tmp_path / f"cut_{name}").write_bytes(whole[:kept])
        assert "damaged" in convert(f"cut_{name}", 1)[0]["error"]


def test_a_tiff_of_whole_numbers_is_refused(convert, tmp_path):
    tifffile.imwrite(tmp_path / "in.tif", np.uint16(1024 * LIGHT), photometric="rgb")
    assert "whole numbers" in convert("in.tif", 1)[0]["error"]


@pytest.mark.parametrize("output", ["out.exr", "out.tif"])
def test_the_cameras_tags_are_kept(output, run, sample):
    tags = ["Artist=Ann", "FNumber=2.8", "ISO=400", "LensModel=35 mm", "GPSLatitude=33.5", "GPSLatitudeRef=S"]
    run("exiftool", "-n", *(f"-EXIF:{tag}" for tag in tags), sample("coloured_balls"))
    run("exiftool", "-Rating=4", "-Subject=harbour", "-Subject=été", "in.xmp")
    run("unclip", "in.dng", "-o", output)
    found = run("exiftool", "-n", "-e", "-a", "-s3", output).splitlines()
    assert {"Ann", "400", "35 mm", "S", "4"} <= set(found)
    assert {"33.5", "33 30 0"} & set(found) and {"harbour, été", "harbour; été"} & set(found)


@pytest.mark.parametrize("suffix", ["exr", "tif", "png", "jpg"])
def test_an_output_is_known_again_unless_it_is_damaged(suffix, run, sample, tmp_path):
    words = ["unclip", sample("coloured_balls"), "-o", f"out.{suffix}", "--json"]
    assert [json.loads(run(*words))["status"] for _ in range(2)] == ["ok", "skipped"]
    output = tmp_path / f"out.{suffix}"
    output.write_bytes(damaged := output.read_bytes()[:14] + b"\xff" * 300)
    run(*words, status=1)
    assert output.read_bytes() == damaged
