"""An array, or an image that rawpy has opened, in; an array out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unclip import _core
from unclip._devices import own_device

PerColour = float | Sequence[float] | NDArray[Any]


class RawPy(Protocol):
    """What is read of a `rawpy.RawPy`."""

    @property
    def raw_image_visible(self) -> NDArray[np.uint16]: ...
    @property
    def raw_colors_visible(self) -> NDArray[np.uint8]: ...
    @property
    def color_desc(self) -> bytes: ...
    @property
    def black_level_per_channel(self) -> Sequence[int] | None: ...
    @property
    def white_level(self) -> int: ...
    @property
    def camera_whitebalance(self) -> Sequence[float]: ...


@dataclass
class _Frame:
    readings: NDArray[np.float32]  # black included
    filter: NDArray[np.uint8]
    black: NDArray[np.float32]  # broadcasts to the readings
    clip: list[float]  # above black
    neutral: list[float]
    shading: _core.Shading | None = None  # by which the clip levels rise towards the corners


def reconstruct(
    mosaic: ArrayLike | RawPy,
    pattern: str | ArrayLike = "RGGB",
    clip: PerColour | None = None,
    *,
    black: float = 0.0,
    neutral: PerColour | None = None,
    clip_threshold: float = 1.0,
    no_rolloff: bool = False,
    strength: float = 1.0,
    flat_colour: float = 0.0,
    grain: float = 0.0,
    device: str = "auto",
    threads: int = 0,
) -> NDArray[np.float32]:
    """Returns a copy of `mosaic`, in its own shape and units, with the clipped photosites rebuilt.

    Args:
        mosaic: Linear readings, as (height, width), or as (height, width, 3 or 4) in full colour. A `rawpy` image
            gives its visible area, and its own pattern, black, levels and white balance.
        pattern: The filter array at the top left corner, by rows: 4 or 36 letters, or a square of 0 (red), 1 or 3
            (green) and 2 (blue).
        clip: Where readings saturate, black included: one level, or red's, green's and blue's. The default is 1 for
            floats, and found from the data for `rawpy`.
        black: What no light reads.
        neutral: The proportions in which grey reads, unless the mosaic is white-balanced.

    The others are the program's flags of those names.

    Raises:
        ValueError: An argument is wrong, or the mosaic holds NaN.
        Error: The device is missing, short of memory, or has failed.
    """
    if hasattr(type(mosaic), "raw_image_visible"):
        frame = _from_rawpy(mosaic, clip)  # type: ignore[arg-type]
    else:
        frame = _from_array(np.asarray(mosaic), pattern, clip, black)
    if neutral is not None:
        frame.neutral = _three("neutral", neutral)

    settings = _core.Settings()
    settings.clip_threshold, settings.keeps_rolloff = clip_threshold, no_rolloff
    settings.strength, settings.flat_colour, settings.grain = strength, flat_colour, grain
    light = np.ascontiguousarray(frame.readings - frame.black)
    opened = own_device(device, threads)
    _core.reconstruct(opened, np.atleast_3d(light), frame.filter, frame.clip, frame.shading, frame.neutral, settings)
    if not frame.black.any():
        return light
    # Adding black again would round the readings that were left alone.
    return np.where(light == frame.readings - frame.black, frame.readings, light + frame.black)


def _from_array(array: NDArray[Any], pattern: str | ArrayLike, clip: PerColour | None, black: float) -> _Frame:
    if array.dtype.kind not in "fiu" or array.ndim < 2 or array.shape[2:] not in [(), (1,), (3,), (4,)]:
        wanted = "real numbers, as (height, width) or (height, width, 3 or 4)"
        raise ValueError(f"mosaic must hold {wanted}, not {array.dtype} as {array.shape}")
    if clip is None and array.dtype.kind != "f":
        raise ValueError("a mosaic of whole numbers needs its clip level")
    # Rounded as the readings are, so that those at the level stay at it.
    levels = np.array(_three("clip", 1.0 if clip is None else clip), np.float32) - np.float32(black)
    readings = array.astype(np.float32, copy=False)
    return _Frame(readings, _filter_of(pattern), np.asarray(black, np.float32), _three("clip", levels), [1.0] * 3)


def _from_rawpy(raw: RawPy, clip: PerColour | None) -> _Frame:
    counts = np.array(raw.raw_image_visible, order="C")
    if counts.ndim != 2 or not raw.color_desc.startswith(b"RGB") or raw.color_desc[3:] not in b"G":
        raise ValueError("rawpy's image is not a Bayer or X-Trans mosaic")
    colours = raw.raw_colors_visible
    filter_array = _filter_of(colours[:6, :6])
    blacks = np.array(raw.black_level_per_channel or [0] * 4, np.float32)
    gains = raw.camera_whitebalance[:3]
    neutral = [gains[1] / gain for gain in gains] if min(gains) > 0 else [1.0] * 3
    if clip is None:
        levels, shading = _core.find_clip(counts, filter_array, blacks[colours[:6, :6]], raw.white_level, neutral)
    else:
        levels = _three("clip", np.subtract(_three("clip", clip), [blacks[0], blacks[1::2].max(), blacks[2]]))
        shading = None
    return _Frame(counts.astype(np.float32), filter_array, blacks[colours], levels, neutral, shading)


def _filter_of(pattern: str | ArrayLike) -> NDArray[np.uint8]:
    colours = np.array(["RGB".find(letter) for letter in pattern.upper()] if isinstance(pattern, str) else pattern)
    if colours.size not in (4, 36) or not np.isin(colours, [0, 1, 2, 3]).all():
        raise ValueError(f"pattern must have 4 or 36 of R, G and B, or of 0 to 3, not {pattern!r}")
    return np.where(colours == 3, 1, colours).astype(np.uint8).reshape(2 if colours.size == 4 else 6, -1)


def _three(name: str, values: ArrayLike) -> list[float]:
    if np.shape(values) not in [(), (3,)]:
        raise ValueError(f"{name} must be one number, or three for red, green and blue")
    return [float(value) for value in np.broadcast_to(values, 3)]
