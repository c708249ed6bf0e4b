import pytest


@pytest.fixture
def settings(tmp_path):
    """Writes a file of the user's settings. RawTherapee's default profile starts out neutral."""

    def write(name, text):
        (tmp_path / ".config" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / ".config" / name).write_text(text)

    write("RawTherapee/options", "[Profiles]\nRawDefault=${U}/mine\n")
    write("RawTherapee/profiles/mine.pp3", "[Exposure]\nAuto=false\n")
    return write


@pytest.mark.parametrize(
    ("editor", "workflow", "scene", "bits"),
    [
        ("darktable", "scene-referred", "lake_at_sunset", "16"),
        ("darktable", "none", "lanterns_xtrans", "32"),
        ("rawtherapee", "", "lanterns_xtrans", "16"),
        ("rawtherapee", "", "lake_at_sunset", "32"),
    ],
)
def test_a_dng_opens_with_the_originals_midtones(run, sample, settings, midtone_ratio, editor, workflow, scene, bits):
    settings("darktable/darktablerc", f"plugins/darkroom/workflow={workflow}\n")
    run("exiftool", "-BaselineExposure=0.5", sample(scene))
    run("unclip", "in.dng", "-o", "out.dng", "--bits", bits)
    assert midtone_ratio(editor, "in.dng", "out.dng") == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("editor", ["darktable", "rawtherapee"])
def test_what_was_rebuilt_opens_under_white(run, sample, settings, render, editor):
    run("unclip", sample("sun_in_orange_sky"), "-o", "out.dng")
    assert (render(editor, "out.dng").min(axis=2) > 0.97).mean() < 0.002


def test_the_default_profile_of_rawtherapee_stays_in_force(run, sample, settings, midtone_ratio, tmp_path):
    settings("RawTherapee/profiles/mine.pp3", "[Exposure]\nCompensation=-0.7\nSaturation=-60\n")
    run("unclip", sample("lake_at_sunset"), "-o", "out.dng")
    assert "Saturation=-60" in (tmp_path / "out.dng.pp3").read_text()
    assert midtone_ratio("rawtherapee", "in.dng", "out.dng") == pytest.approx(1, abs=0.01)


def test_a_later_darktable_gets_its_workflow_for_a_file_of_floats(run, sample, settings, tmp_path):
    settings("darktable/darktablerc", "plugins/darkroom/workflow=scene-referred (filmic)\n")
    for bits in ("16", "32"):
        run("unclip", sample("lake_at_sunset"), "-o", f"{bits}.dng", "--bits", bits)
        assert ('operation="filmicrgb"' in (tmp_path / f"{bits}.dng.xmp").read_text()) == (bits == "32")
