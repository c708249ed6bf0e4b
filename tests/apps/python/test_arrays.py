import multiprocessing
import sys
import threading

import numpy as np
import pytest
import rawpy
import tifffile
import unclip

XTRANS = "GGRGGBGGBGGRBRGRBGGGBGGRGGRGGBRBGBRG"


def glow(pattern="RGGB", size=(120, 180)):
    """A warm lamp that clips all three colours, and each photosite's colour."""
    y, x = np.mgrid[: size[0], : size[1]]
    period = int(len(pattern) ** 0.5)
    colours = np.array(["RGB".index(letter) for letter in pattern]).reshape(period, period)[y % period, x % period]
    light = 0.05 + 2.5 / (1 + ((x - size[1] / 2) ** 2 + (y - size[0] / 2) ** 2) / 50**2) ** 2
    return np.float32(light * np.array([1.2, 1, 0.7])[colours]), colours


@pytest.mark.parametrize("pattern", ["RGGB", "BGGR", "GRBG", "GBRG", XTRANS])
def test_a_mosaic_is_rebuilt_into_a_new_array(pattern):
    truth, colours = glow(pattern)
    mosaic = truth.clip(max=1)
    result = unclip.reconstruct(mosaic, pattern=pattern, clip=1.0)
    assert result.dtype == np.float32
    assert mosaic.max() == 1
    assert np.array_equal(result[truth < 1], truth[truth < 1])
    assert np.abs(result - truth).mean() < 0.2 * np.abs(mosaic - truth).mean()
    assert np.array_equal(unclip.reconstruct(mosaic, colours[:6, :6]), result)


def test_the_layout_and_the_type_of_an_array_do_not_matter():
    mosaic = glow()[0].clip(max=1)
    expected = unclip.reconstruct(mosaic)
    frozen = np.repeat(mosaic, 2, axis=1)[:, ::2]
    frozen.flags.writeable = False
    for variant in [np.asfortranarray(mosaic), mosaic.astype(">f8"), frozen, mosaic.tolist()]:
        assert np.array_equal(unclip.reconstruct(variant, "rggb"), expected)


@pytest.mark.parametrize(("black", "white", "kind"), [(512, 15000, np.uint16), (0.03, 0.9, np.float64)])
def test_black_stays_in_the_result(black, white, kind):
    truth = glow()[0]
    mosaic = np.minimum(black + truth.astype(float) * (white - black), white).astype(kind)
    result = unclip.reconstruct(mosaic, clip=white, black=black)
    assert np.array_equal(result[truth < 1], np.float32(mosaic[truth < 1]))
    assert np.allclose((result - black) / (white - black), unclip.reconstruct(truth.clip(max=1)), rtol=0.01, atol=1e-3)


def test_full_colour_keeps_its_alpha():
    grey = glow()[0][::2, 1::2]
    result = unclip.reconstruct(np.dstack([(grey * gain).clip(max=1) for gain in (1.2, 1, 0.7)] + [grey * 0 + 5]))
    assert result[30, 45, :3] == pytest.approx(grey[30, 45] * np.array([1.2, 1, 0.7]), rel=0.15)
    assert (result[..., 3] == 5).all()


@pytest.mark.parametrize(
    "option", [{"strength": 2}, {"flat_colour": 1}, {"clip_threshold": 0.9}, {"clip": (1, 0.9, 1)}, {"grain": 1}]
)
def test_each_option_changes_the_result(option):
    mosaic = (glow()[0] + np.random.default_rng(1).normal(0, 0.004, (120, 180))).clip(max=1)
    assert not np.array_equal(unclip.reconstruct(mosaic, **option), unclip.reconstruct(mosaic))


@pytest.mark.parametrize("name", ["sun_in_orange_sky", "lanterns_xtrans"])
def test_rawpy_gives_what_the_program_writes(name, sample, tmp_path):
    unclip.rebuild(tmp_path / sample(name), tmp_path / "out.dng", headroom=8, bits=32)
    with rawpy.imread(str(tmp_path / "in.dng")) as raw, rawpy.imread(str(tmp_path / "in.dng")) as untouched:
        result = unclip.reconstruct(raw)
        assert np.array_equal(raw.raw_image, untouched.raw_image)
        recorded = np.float32(raw.raw_image_visible)
        black = raw.black_level_per_channel[0]
    assert result.max() > 1.5 * recorded.max()
    assert np.array_equal(result[recorded < 0.8 * recorded.max()], recorded[recorded < 0.8 * recorded.max()])
    written = tifffile.imread(tmp_path / "out.dng", series=1)
    scale = np.median((result - black) / written)
    assert np.allclose(result - black, written * scale, rtol=1e-3, atol=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"mosaic": np.zeros(4)}, r"float64 as \(4,\)"),
        ({"mosaic": np.zeros((4, 4, 2))}, "3 or 4"),
        ({"mosaic": np.zeros((0, 4))}, "empty|NULL"),
        ({"mosaic": np.zeros((4, 4), np.uint16)}, "needs its clip level"),
        ({"mosaic": np.full((4, 4), np.nan)}, "NaN"),
        ({"mosaic": "photo.cr2"}, "real numbers"),
        ({"pattern": "RGBE"}, "pattern"),
        ({"pattern": "RGGG"}, "lacks a colour"),
        ({"clip": 0}, "clip"),
        ({"clip": (1, 2)}, "clip must be one number, or three"),
        ({"strength": 9}, "strength must lie between 0 and 4"),
        ({"device": "cuda"}, "unknown device"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        unclip.reconstruct(**{"mosaic": np.zeros((4, 4))} | arguments)


def test_a_missing_device_is_an_error():
    with pytest.raises(unclip.Error, match="opencl:99"):
        unclip.reconstruct(np.zeros((4, 4)), device="opencl:99")


def test_other_threads_run_while_the_core_works():
    # The core works in place, so only a thread that runs meanwhile sees the last lamp before it is raised.
    frame = np.tile(glow()[0].clip(max=1), (16, 6))[..., None]
    last = frame[-60, -90]
    sensor, settings = unclip._core.Sensor(np.uint8([[0, 1], [1, 2]]), [1] * 3, [1] * 3), unclip._core.Settings()
    analysis = unclip._core.Analysis(unclip._core.Device("cpu", 1, False, 0), sensor, frame, None, settings)
    worker = threading.Thread(target=analysis.render, args=(frame, 0, 0, settings))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that the worker keeps the GIL unless it lets go of it
    try:
        worker.start()
        seen = float(last[0])
    finally:
        sys.setswitchinterval(interval)
    worker.join()
    assert seen == 1 < last[0]


def test_a_forked_process_works_after_its_parent_has():
    mosaic = glow(size=(400, 600))[0].clip(max=1)
    expected = unclip.reconstruct(mosaic, threads=2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(unclip.reconstruct, [mosaic], {"threads": 2}).get(30), expected)
