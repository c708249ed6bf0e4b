#!/usr/bin/env python3
"""Mirrors a camera's Bayer mosaic until it fills 24 megapixels, and writes that as a DNG for timing.

The photosites keep their counts, and so their sharpness, their noise and their plateaus. It needs rawpy and tifffile.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import rawpy
import tifffile

HEIGHT, WIDTH = 3996, 6000


def rationals(values: Iterable[float]) -> list[int]:
    return [part for value in values for part in (round(10000 * value), 10000)]


def tile(source: Path, target: Path) -> None:
    with rawpy.imread(str(source)) as raw:
        counts, colours = raw.raw_image_visible[:HEIGHT, :WIDTH], raw.raw_colors_visible[:2, :2].ravel()
        # Mirroring about a photosite, and not between two, keeps the filter array's phase.
        frame = np.pad(counts, ((0, HEIGHT - counts.shape[0]), (0, WIDTH - counts.shape[1])), mode="reflect")
        gains, blacks = raw.camera_whitebalance[:3], np.array(raw.black_level_per_channel)[colours]
        matrix = np.where(raw.rgb_xyz_matrix.any(), raw.rgb_xyz_matrix[:3], np.eye(3))
        tags = [
            ("CFARepeatPatternDim", "H", 2, (2, 2), True),
            ("CFAPattern", "B", 4, np.where(colours == 3, 1, colours).tolist(), True),
            ("DNGVersion", "B", 4, (1, 4, 0, 0), True),
            ("UniqueCameraModel", "s", 0, "tiled", True),
            ("BlackLevelRepeatDim", "H", 2, (2, 2), True),
            ("BlackLevel", "H", 4, blacks.tolist(), True),
            ("WhiteLevel", "H", 1, raw.white_level, True),
            ("ColorMatrix1", "2i", 9, rationals(matrix.ravel()), True),
            ("AsShotNeutral", "2I", 3, rationals(gains[1] / gain for gain in gains), True),
        ]
    tifffile.imwrite(target, frame, photometric="cfa", extratags=tags, metadata=None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    tile(**vars(parser.parse_args()))
