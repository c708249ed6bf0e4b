import json

import pytest

TAGS = {
    "Artist": "A & <B>",
    "DateTimeOriginal": "2021:03:04 05:06:07",
    "ExposureTime": 0.004,
    "FNumber": 2.8,
    "ISO": 400,
    "LensModel": "35 mm F1.4",
    "GPSLatitude": 33.8568,
    "GPSLatitudeRef": "S",
}


@pytest.fixture
def read_back(run, sample):
    def rebuild(output, *flags):
        run("exiftool", "-n", *(f"-EXIF:{name}={value}" for name, value in TAGS.items()), sample("sun_in_orange_sky"))
        run("unclip", "in.dng", "-o", output, "--strength", "1.5", *flags)
        return json.loads(run("exiftool", "-json", "-n", "-e", "-validate", "-all", output))[0]

    return rebuild


@pytest.mark.parametrize("bits", ["16", "32"])
def test_a_dng_keeps_every_tag_and_has_a_preview(read_back, bits):
    found = read_back("out.dng", "--bits", bits)
    assert {name: found.get(name) for name in TAGS} == TAGS
    assert found["Validate"] == "0 0 0"
    assert found["PreviewImageLength"] > 1000
    assert found["Software"].startswith("unclip ") and "--strength 1.5" in found["Software"]


@pytest.mark.parametrize(
    ("suffix", "kept", "profile"),
    [
        ("jpg", list(TAGS), "Display P3"),
        ("tif", ["Artist", "DateTimeOriginal", "ExposureTime", "FNumber", "LensModel"], "Display P3, linear"),
        ("png", ["Author", *TAGS], "Display P3"),
    ],
)
def test_a_picture_keeps_what_it_can_hold(read_back, suffix, kept, profile):
    found = read_back(f"out.{suffix}", "--colorspace", "p3")
    for name in kept:
        assert found[name] == pytest.approx(TAGS[name.replace("Author", "Artist")])
    assert found["ProfileDescription"] == profile
    assert "--strength 1.5" in found["Software"] and "--colorspace p3" in found["Software"]


@pytest.mark.parametrize(("space", "red", "gamma"), [("p3", 0.68, 2.2), ("rec2020", 0.708, 2.4), ("acescg", None, 2.2)])
def test_the_colour_chunks_of_a_png_agree(read_back, space, red, gamma):
    found = read_back("out.png", "--colorspace", space)
    assert (found.get("RedX"), found["Gamma"]) == (red, pytest.approx(gamma, abs=1e-3))
    assert "ProfileDescription" in found and "SRGBRendering" not in found


def test_an_exr_names_its_primaries(read_back):
    found = read_back("out.exr", "--colorspace", "p3")
    assert [float(word) for word in found["Chromaticities"].split()[:2]] == pytest.approx([0.68, 0.32])
    assert "--strength 1.5" in found["Software"]


@pytest.mark.parametrize("output", ["out.dng", "out.jpg", "hdr.jpg", "out.png", "out.tif"])
def test_the_labels_of_a_sidecar_reach_the_output(run, sample, output):
    labels = {"Rating": 4, "Label": "Blue", "Title": "A & <B>", "Subject": ["harbour", "été"]}
    words = ["-Rating=4", "-Label=Blue", "-Title=A & <B>", "-Subject=harbour", "-Subject=été"]
    run("exiftool", *words, "in.xmp")
    run("unclip", sample("sun_in_orange_sky"), "-o", output, *["--hdr"] * (output == "hdr.jpg"))
    for path in [output, *["out.dng.xmp"] * (output == "out.dng")]:
        found = json.loads(run("exiftool", "-json", "-xmp:all", path))[0]
        assert {name: found.get(name) for name in labels} == labels
