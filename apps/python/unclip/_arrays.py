"""An array, or an image that rawpy has opened, in; an array out."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unclip._analysis import Analysis
from unclip._frames import PerColour, RawPy
from unclip._levels import Levels


def reconstruct(
    mosaic: ArrayLike | RawPy,
    pattern: str | ArrayLike = "RGGB",
    clip: PerColour | Levels | None = None,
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
        clip: Where readings saturate, black included: one level, or red's, green's and blue's, or what `find_levels`
            gave. The default is 1 for floats, and found from the data for `rawpy`.
        black: What no light reads.
        neutral: The proportions in which grey reads, unless the mosaic is white-balanced.

    The others are the program's flags of those names.

    Raises:
        ValueError: An argument is wrong, or the mosaic holds NaN.
        Error: The device is missing, short of memory, or has failed.
    """
    analysis = Analysis(
        mosaic,
        pattern,
        clip,
        black=black,
        neutral=neutral,
        clip_threshold=clip_threshold,
        no_rolloff=no_rolloff,
        device=device,
        threads=threads,
    )
    return analysis.render(strength=strength, flat_colour=flat_colour, grain=grain)
