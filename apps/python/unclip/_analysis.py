"""One analysis of a frame, from which any number of results are rendered."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unclip import _core
from unclip._devices import own_device
from unclip._frames import Frame, PerColour, RawPy, frame_of, three
from unclip._levels import Levels, settle_levels

Area = tuple[slice, slice]
_WHOLE: Area = np.s_[:, :]


class Analysis:
    """Solves once for what the clipped photosites should have read. Rendering is then quick.

    It takes the arguments of `reconstruct` but the three of the look, and keeps a copy of the readings. `saved` is what
    `save` once gave. It is used if it is sound and belongs to this frame and these arguments, and is ignored otherwise.

    Attributes:
        is_loaded: Whether `saved` was used.
    """

    def __init__(
        self,
        mosaic: ArrayLike | RawPy,
        pattern: str | ArrayLike = "RGGB",
        clip: PerColour | Levels | None = None,
        *,
        black: float = 0.0,
        neutral: PerColour | None = None,
        clip_threshold: float = 1.0,
        no_rolloff: bool = False,
        device: str = "auto",
        threads: int = 0,
        saved: bytes | None = None,
    ) -> None:
        frame = self._frame = frame_of(mosaic, pattern, black, neutral)
        levels, self._shading = _levels_of(frame, clip, threads)
        # Rounded as the readings are, so that those at the level stay at it.
        self._clip = three("clip", np.array(levels, np.float32) - np.array(frame.highest_blacks, np.float32))
        self._settings = _core.Settings()
        self._settings.clip_threshold, self._settings.keeps_rolloff = clip_threshold, no_rolloff
        self._turn = threading.Lock()
        self._averages: dict[int, NDArray[np.float32]] = {}

        opened = own_device(device, threads)
        loaded = None if saved is None else _core.Analysis.load(opened, self._key(), bytes(saved))
        self.is_loaded = loaded is not None
        sensor = _core.Sensor(frame.filter, self._clip, frame.neutral)
        self._solved = loaded or _core.Analysis(opened, sensor, self._light(_WHOLE), self._shading, self._settings)

    def render(
        self,
        area: Area = _WHOLE,
        *,
        strength: float = 1.0,
        flat_colour: float = 0.0,
        grain: float = 0.0,
        neutral: PerColour | None = None,
    ) -> NDArray[np.float32]:
        """Returns the rebuilt readings of `area`, such as `np.s_[100:200, 300:500]`, in the input's units.

        `neutral` is a new white balance, towards which `flat_colour` pales.
        """
        x, y = self._corner_of(area)
        readings, black = self._frame.readings[area], self._frame.black[area]
        light = self._light(area)
        with self._balanced(neutral):
            self._solved.render(light, x, y, _look(strength, flat_colour, grain))
        light = light.reshape(readings.shape)
        if not any(self._frame.highest_blacks):
            return light
        # Adding black again would round the readings that were left alone.
        return np.where(light == readings - black, readings, light + black)

    def preview(
        self, scale: int, *, strength: float = 1.0, flat_colour: float = 0.0, neutral: PerColour | None = None
    ) -> NDArray[np.float32]:
        """Returns red, green and blue above black, each as its mean over squares of `scale` rebuilt photosites.

        The first call for a scale averages the readings. Later ones cost in proportion to the preview's size.
        """
        if not 3 <= scale <= min(self._frame.readings.shape[:2]):
            raise ValueError("scale must lie between 3 and the frame's shorter side")
        with self._balanced(neutral):
            if scale not in self._averages:
                self._averages = {scale: _averaged(self._light(_WHOLE), self._frame.filter, scale)}
            pixels = self._averages[scale].copy()
            self._solved.preview(pixels, scale, _look(strength, flat_colour, 0))
        return pixels

    def mask(self, area: Area = _WHOLE) -> NDArray[np.uint8]:
        """How many colours are clipped around each photosite: 0 to 3."""
        return self._draw(self._solved.draw_mask, area).astype(np.uint8)

    def certainty(self, area: Area = _WHOLE) -> NDArray[np.float32]:
        """1 where nothing was rebuilt, and elsewhere the estimated chance of being right to a quarter of a stop."""
        return self._draw(self._solved.draw_certainty, area)

    def save(self) -> bytes:
        """A cache for the `saved` argument. Only this version of the package uses it."""
        return self._solved.save(self._key())

    def _light(self, area: Area) -> NDArray[np.float32]:
        return np.atleast_3d(np.subtract(self._frame.readings[area], self._frame.black[area], order="C"))

    def _corner_of(self, area: Area) -> tuple[int, int]:
        rows, columns = (range(size)[part] for size, part in zip(self._frame.readings.shape[:2], area, strict=True))
        if rows.step != 1 or columns.step != 1 or not rows or not columns:
            raise ValueError(f"area must be a rectangle of the frame without steps, not {area}")
        return columns.start, rows.start

    def _draw(self, draw: Callable[[NDArray[np.float32], int, int], None], area: Area) -> NDArray[np.float32]:
        x, y = self._corner_of(area)
        mask = np.empty((*self._frame.readings[area].shape[:2], 1), np.float32)
        draw(mask, x, y)
        return mask[..., 0]

    @contextmanager
    def _balanced(self, neutral: PerColour | None) -> Iterator[None]:
        grey = self._frame.neutral if neutral is None else three("neutral", neutral)
        with self._turn:
            self._solved.set_balance(_core.Sensor(self._frame.filter, self._clip, grey))
            yield

    def _key(self) -> int:
        frame, settings = self._frame, self._settings
        facts = (frame.readings.shape, self._clip, frame.neutral, settings.clip_threshold, settings.keeps_rolloff)
        digest = hashlib.sha256(repr(facts).encode())
        for array in (self._light(_WHOLE), frame.filter, self._shading):
            digest.update(b"" if array is None else array.data)
        return int.from_bytes(digest.digest()[:8])


def _levels_of(
    frame: Frame, clip: PerColour | Levels | None, threads: int
) -> tuple[list[float], NDArray[np.float32] | None]:
    if clip is None and frame.white is not None:
        clip = settle_levels(frame, frame.white, threads)
    if isinstance(clip, Levels):
        return clip.clip, clip.shading
    if clip is None and frame.has_counts:
        raise ValueError("a mosaic of whole numbers needs its clip level, which find_levels can give")
    return three("clip", 1.0 if clip is None else clip), None


def _look(strength: float, flat_colour: float, grain: float) -> _core.Settings:
    look = _core.Settings()
    look.strength, look.flat_colour, look.grain = strength, flat_colour, grain
    return look


def _averaged(light: NDArray[np.float32], filter_array: NDArray[np.uint8], scale: int) -> NDArray[np.float32]:
    """Leaves out the last rows and columns where they fill no square."""
    height, width = light.shape[0] // scale, light.shape[1] // scale
    light = light[: height * scale, : width * scale, :3]

    def summed(values: NDArray[np.float32] | NDArray[np.bool_]) -> NDArray[np.float32]:
        rows = values.reshape(height, scale, width * scale).sum(axis=1, dtype=np.float32)
        return np.asarray(rows.reshape(height, width, scale).sum(axis=2))

    if light.shape[2] == 3:
        return np.dstack([summed(light[..., colour]) / scale**2 for colour in range(3)])
    colours = np.pad(filter_array, ((0, height * scale), (0, width * scale)), "wrap")[: height * scale, : width * scale]
    return np.dstack([summed(light[..., 0] * is_own) / summed(is_own) for is_own in (colours == c for c in range(3))])
