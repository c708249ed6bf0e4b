import numpy as np
import pytest
import rawpy
import unclip
from test_arrays import XTRANS, glow

AREA = np.s_[31:90, 45:-20]


def counts_of(truth, plateau=15000):
    noise = np.random.default_rng(1).normal(0, 20, truth.shape)
    return np.minimum(512 + 14000 * truth + noise, plateau).astype(np.uint16)


@pytest.mark.parametrize("pattern", ["GRBG", XTRANS])
def test_any_area_and_any_look_equal_a_fresh_reconstruction(pattern):
    mosaic = counts_of(glow(pattern)[0])
    analysis = unclip.Analysis(mosaic, pattern, 15000, black=512)
    expected = unclip.reconstruct(mosaic, pattern, 15000, black=512, strength=2, grain=1)
    mosaic[:] = 0  # the analysis has a copy
    assert not np.array_equal(analysis.render(), expected)
    assert np.array_equal(analysis.render(AREA, strength=2, grain=1), expected[AREA])


@pytest.mark.parametrize("pattern", ["GRBG", XTRANS])
def test_a_preview_is_the_downscaled_result(pattern):
    truth, colours = glow(pattern)
    analysis = unclip.Analysis(counts_of(truth), pattern, 15000, black=512)
    light = (analysis.render(strength=1.5) - 512)[:, :176].reshape(15, 8, 22, 8)
    colours = colours[:, :176].reshape(light.shape)
    expected = np.dstack([light.mean(axis=(1, 3), where=colours == colour) for colour in range(3)])
    assert analysis.preview(8, strength=1.5) == pytest.approx(expected, rel=0.03)


def test_full_colour_has_previews_and_masks():
    grey = glow()[0][::2, 1::2]
    analysis = unclip.Analysis(np.dstack([(grey * gain).clip(max=1) for gain in (1.2, 1, 0.7)] + [grey * 0 + 5]))
    expected = analysis.render()[..., :3].reshape(10, 6, 15, 6, 3).mean(axis=(1, 3))
    assert analysis.preview(6) == pytest.approx(expected, rel=0.03)
    assert analysis.mask().shape == grey.shape


def test_the_masks_say_what_was_rebuilt_and_how_surely():
    mosaic = glow()[0].clip(max=1)
    analysis = unclip.Analysis(mosaic)
    mask, certainty = analysis.mask(), analysis.certainty()
    assert (mask[0, 0], mask[60, 90]) == (0, 3)
    assert np.array_equal(certainty == 1, mask == 0)
    assert (mask[analysis.render() != mosaic] > 0).all()
    assert np.array_equal(analysis.certainty(AREA), certainty[AREA])


def test_flat_colour_follows_a_new_white_balance_for_that_render_alone():
    analysis = unclip.Analysis(glow()[0].clip(max=1))
    before = analysis.render(flat_colour=1)
    (red, green), (_, blue) = analysis.render(np.s_[60:62, 90:92], flat_colour=1, neutral=(0.5, 1, 0.8))
    assert (red / green, blue / green) == pytest.approx((0.5, 0.8), rel=0.01)
    assert np.array_equal(analysis.render(flat_colour=1), before)


def test_a_saved_analysis_is_used_only_when_it_is_sound_and_belongs_to_the_frame():
    mosaic = glow()[0].clip(max=1)
    first = unclip.Analysis(mosaic)
    saved, other = first.save(), mosaic.copy()
    other[5, 5] += 0.01
    again, redone = unclip.Analysis(mosaic, saved=saved), unclip.Analysis(mosaic, saved=saved[:-1])
    assert (first.is_loaded, again.is_loaded, redone.is_loaded) == (False, True, False)
    assert np.array_equal(again.render(), first.render())
    assert np.array_equal(redone.render(), first.render())
    for change in [{"mosaic": other}, {"pattern": "BGGR"}, {"clip": 0.9}, {"clip_threshold": 0.9}, {"neutral": 2}]:
        assert not unclip.Analysis(**{"mosaic": mosaic, "saved": saved} | change).is_loaded


def test_levels_are_found_on_their_own_and_serve_an_analysis():
    sound = counts_of(glow()[0])
    holed = sound.copy()
    holed[60, 90] = 512
    levels = unclip.find_levels(holed, "RGGB", white=16383, black=512)
    assert (levels.clip, levels.is_clipped, levels.filled_holes, levels.shading) == ([15000] * 3, [True] * 3, 1, None)
    assert holed[60, 90] == 512
    expected = unclip.reconstruct(sound, clip=15000, black=512)
    assert np.array_equal(unclip.reconstruct(levels.counts, clip=levels, black=512), expected)


def test_rawpy_has_the_levels_that_the_program_finds(sample, tmp_path):
    report = unclip.rebuild(tmp_path / sample("lake_at_sunset"), tmp_path / "out.dng")
    with rawpy.imread(str(tmp_path / "in.dng")) as raw:
        assert unclip.find_levels(raw).clip == report["clip_levels"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda analysis: analysis.render(np.s_[::2, :]), "without steps"),
        (lambda analysis: analysis.mask(np.s_[9:9, :]), "rectangle"),
        (lambda analysis: analysis.preview(2), "scale"),
        (lambda analysis: analysis.render(neutral=-1), "neutral"),
        (lambda _: unclip.find_levels(np.zeros((4, 4))), "white"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(unclip.Analysis(np.zeros((16, 16))))
