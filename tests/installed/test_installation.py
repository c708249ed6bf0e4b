import pytest


@pytest.fixture
def libraries(prefix, run):
    return run("pkg-config", "--variable=libdir", "unclip").strip()


@pytest.fixture
def with_reader(libraries, monkeypatch):
    monkeypatch.setenv("OIIO_LIBRARY_PATH", f"{libraries}/unclip/openimageio")


@pytest.mark.parametrize("suffix", ["dng", "exr", "tiff", "png", "jpg"])
def test_the_program_writes_every_format(suffix, run, sample):
    run("unclip", sample("sun_in_orange_sky"), "-o", f"out.{suffix}")
    assert "3 channel" in run("oiiotool", "--info", f"out.{suffix}")


def test_the_program_needs_nothing_from_the_build_folder(prefix, libraries, run):
    for program in [prefix / "bin/unclip", f"{libraries}/unclip/unclip_decoder"]:
        assert "/build/" not in run("ldd", program)


def test_the_library_needs_no_other_of_note(libraries, run):
    needed = run("ldd", f"{libraries}/libunclip.so.0")
    assert not [name for name in ["OpenCL", "libraw", "tiff", "OpenImageIO"] if name in needed]


def test_the_manual_page_and_the_plugins_are_there(prefix):
    assert list(prefix.glob("share/man/man1/unclip.1*"))
    assert (prefix / "share/unclip/unclip.lua").is_file()


def test_the_example_and_the_module_build_with_pkg_config(prefix, libraries, run):
    flags = [*run("pkg-config", "--cflags", "--libs", "unclip").split(), f"-Wl,-rpath,{libraries}"]
    sources = [prefix / "share/unclip/embed.c", prefix / "share/unclip/highlights.c"]
    run("cc", "-std=c99", "-pedantic-errors", *sources, *flags, "-o", "embed")
    assert "squared error" in run("./embed")


def test_the_solvers_headers_are_complete(prefix, run):
    headers = [prefix / f"include/unclip/solver/{name}.h" for name in ["dense_cholesky", "eigen", "qr", "triangular"]]
    run(
        "c++",
        "-std=c++20",
        "-M",
        f"-I{prefix}/include/unclip",
        *run("pkg-config", "--cflags", "eigen3").split(),
        *headers,
    )


@pytest.mark.parametrize("settings", [{}, {"strength": "0.5", "colorspace": "acescg"}])
def test_oiiotool_reads_what_the_program_develops(settings, with_reader, run, sample):
    flags = [f"--{name}={value}" for name, value in settings.items()]
    config = [word for name, value in settings.items() for word in ("--iconfig", f"unclip:{name}", value)]
    run("unclip", sample("lanterns_xtrans"), "-o", "theirs.exr", *flags)
    assert "PASS" in run("oiiotool", *config, "in.dng.unclip", "theirs.exr", "--diff")


def test_the_reader_turns_a_portrait_upright(with_reader, run, sample):
    run("exiftool", "-n", "-Orientation=6", sample("coloured_balls"))
    run("unclip", "in.dng", "-o", "theirs.exr")
    width, height = map(int, run("oiiotool", "in.dng.unclip", "--echo", "{TOP.width} {TOP.height}").split())
    assert width < height
    assert "PASS" in run("oiiotool", "in.dng.unclip", "theirs.exr", "--diff")


def test_the_reader_leaves_other_names_alone_and_tells_why_it_fails(with_reader, run, sample, tmp_path):
    assert run("oiiotool", "--info", sample("coloured_balls")).split()[-1] == "raw"
    (tmp_path / "empty.nef").touch()
    assert "the file is empty" in run("sh", "-c", "! iinfo empty.nef.unclip 2>&1")
