"""An array, or an image that rawpy has opened, as the readings and the facts that the core needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
class Frame:
    readings: NDArray[np.float32]  # a copy, with black included
    filter: NDArray[np.uint8]
    black: NDArray[np.float32]  # of the shape of the readings, though it may take no memory
    highest_blacks: list[float]  # of red, green and blue
    neutral: list[float]
    white: float | None = None  # as the camera declares it
    has_counts: bool = True


def frame_of(mosaic: ArrayLike | RawPy, pattern: str | ArrayLike, black: float, neutral: PerColour | None) -> Frame:
    if hasattr(type(mosaic), "raw_image_visible"):
        frame = _from_rawpy(mosaic)  # type: ignore[arg-type]
    else:
        frame = _from_array(np.asarray(mosaic), pattern, black)
    if neutral is not None:
        frame.neutral = three("neutral", neutral)
    return frame


def three(name: str, values: ArrayLike) -> list[float]:
    if np.shape(values) not in [(), (3,)]:
        raise ValueError(f"{name} must be one number, or three for red, green and blue")
    return [float(value) for value in np.broadcast_to(values, 3)]


def _from_array(array: NDArray[Any], pattern: str | ArrayLike, black: float) -> Frame:
    if array.dtype.kind not in "fiu" or array.ndim < 2 or array.shape[2:] not in [(), (1,), (3,), (4,)]:
        wanted = "real numbers, as (height, width) or (height, width, 3 or 4)"
        raise ValueError(f"mosaic must hold {wanted}, not {array.dtype} as {array.shape}")
    blacks = np.broadcast_to(np.float32(black), array.shape)
    readings = np.array(array, np.float32, order="C")
    return Frame(readings, _filter_of(pattern), blacks, [black] * 3, [1.0] * 3, has_counts=array.dtype.kind != "f")


def _from_rawpy(raw: RawPy) -> Frame:
    counts = np.array(raw.raw_image_visible, np.float32, order="C")
    if counts.ndim != 2 or not raw.color_desc.startswith(b"RGB") or raw.color_desc[3:] not in b"G":
        raise ValueError("rawpy's image is not a Bayer or X-Trans mosaic")
    colours = raw.raw_colors_visible
    blacks = np.array(raw.black_level_per_channel or [0] * 4, np.float32)
    highest = three("black", [blacks[0], blacks[1::2].max(), blacks[2]])
    gains = raw.camera_whitebalance[:3]
    neutral = [gains[1] / gain for gain in gains] if min(gains) > 0 else [1.0] * 3
    return Frame(counts, _filter_of(colours[:6, :6]), blacks[colours], highest, neutral, raw.white_level)


def _filter_of(pattern: str | ArrayLike) -> NDArray[np.uint8]:
    colours = np.array(["RGB".find(letter) for letter in pattern.upper()] if isinstance(pattern, str) else pattern)
    if colours.size not in (4, 36) or not np.isin(colours, [0, 1, 2, 3]).all():
        raise ValueError(f"pattern must have 4 or 36 of R, G and B, or of 0 to 3, not {pattern!r}")
    return np.where(colours == 3, 1, colours).astype(np.uint8).reshape(2 if colours.size == 4 else 6, -1)
