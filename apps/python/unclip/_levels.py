"""Where a sensor saturates, from its counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unclip import _core
from unclip._devices import own_device
from unclip._frames import Frame, PerColour, RawPy, frame_of, three


@dataclass(frozen=True, eq=False)
class Levels:
    """What `find_levels` has found. Lists of three are for red, green and blue.

    Attributes:
        clip: Where readings saturate, black included. For a colour that never clips, a value that none reaches.
        is_clipped: Whether the colour has a plateau.
        counts: A copy of the readings, in which the holes are raised to their clip level. Those are photosites that
            are saturated though they read less, such as dead ones.
        filled_holes: How many there were.
        shading: The gains by which the levels rise towards the corners, if the camera has corrected its lens.
    """

    clip: list[float]
    is_clipped: list[bool]
    counts: NDArray[np.float32]
    filled_holes: int
    shading: NDArray[np.float32] | None


def find_levels(
    mosaic: ArrayLike | RawPy,
    pattern: str | ArrayLike = "RGGB",
    white: PerColour | None = None,
    *,
    black: float = 0.0,
    neutral: PerColour | None = None,
    threads: int = 0,
) -> Levels:
    """Finds the clip levels as the program does, from counts that are not yet white-balanced.

    `white` is the level that the camera declares, which may be wrong. A `rawpy` image gives its own. The other
    arguments are those of `reconstruct`.
    """
    frame = frame_of(mosaic, pattern, black, neutral)
    declared = frame.white if white is None else white
    if declared is None:
        raise ValueError("white must say what the camera declares, such as 16383")
    return settle_levels(frame, declared, threads)


def settle_levels(frame: Frame, white: PerColour, threads: int) -> Levels:
    """Fills the holes in the frame's own readings."""
    sensor = _core.Sensor(frame.filter, [1.0] * 3, frame.neutral)
    shading = np.empty((_core.shading_side, _core.shading_side, 3), np.float32)
    counts = np.atleast_3d(frame.readings)
    clip, is_clipped, holes, has_shading = _core.find_levels(
        own_device("cpu", threads), sensor, counts, frame.highest_blacks, three("white", white), shading
    )
    return Levels(clip, [bool(each) for each in is_clipped], frame.readings, holes, shading if has_shading else None)
