#!/usr/bin/python3
"""Checks the program on real cameras' files, against the answers in ../shared/raws/README.md.

Usage: .ci/camera_files.py build/unclip
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RAWS = Path(__file__).resolve().parents[2] / "shared" / "raws"

# The answers for smeared plateaus are approximate, and the program takes in a plateau's tail as well.
LEVEL_SLACK = 0.01


@dataclass(frozen=True)
class Answer:
    white: int
    plateau: tuple[int, int] | None = None
    # For R, G and B: the percentage of photosites within 2% of the plateau.
    percent: tuple[float, float, float] = (0, 0, 0)


ANSWERS = {
    "canon_d30_lighter.crw": Answer(4095, (4050, 4079), (0.4, 0.8, 0.7)),
    "canon_s40_box_glare.crw": Answer(1023, (1023, 1023), (0.5, 2.3, 1.0)),
    "bmpcc4k_lakeside.dng": Answer(65535, (64500, 65472), (0.01, 0.02, 0.01)),
    "kodak_dc50_chart_blown.kdc": Answer(16383, (16000, 16383), (21.5, 21.5, 21.5)),
    "canon_g2_unclipped.crw": Answer(1023),
    "kodak dc50 été.KDC": Answer(16383),
}
NOT_A_MOSAIC = "nikon_coolscan_not_a_mosaic.nef"

Report = dict[str, Any]


def counts_of(path: Path, scratch: Path) -> "array[int]":
    """The whole sensor frame, as LibRaw's own tool decodes it."""
    link = scratch / "frame"
    link.unlink(missing_ok=True)
    link.symlink_to(path)
    subprocess.run(["unprocessed_raw", "-q", link], check=True, stdout=subprocess.DEVNULL)
    counts = array("H", link.with_suffix(".pgm").read_bytes().split(b"\n", 3)[3])
    if sys.byteorder == "little":
        counts.byteswap()
    return counts


def level_faults(answer: Answer, report: Report) -> Iterator[str]:
    for colour, level, share, percent in zip(
        "RGB", report["clip_levels"], report["clipped"], answer.percent, strict=True
    ):
        if answer.plateau is None:
            if (level, share) != (answer.white, 0):
                yield f"{colour} has a plateau at {level}, but nothing is clipped"
            continue
        low, high = answer.plateau
        if abs(level - low) > (LEVEL_SLACK * low if low < high else 0):
            yield f"{colour} has the level {level}, not {low}"
        if not 0.75 * percent <= 100 * share <= 1.25 * percent:
            yield f"{colour} is {100 * share:.3f}% clipped, not about {percent}%"


def output_faults(answer: Answer, report: Report, scratch: Path) -> Iterator[str]:
    before, after = (counts_of(Path(report[end]), scratch) for end in ("input", "output"))
    if len(before) != len(after):
        yield "the frame changed its size"
    elif answer.plateau is None:
        if before != after or report["headroom_stops"] != 0:
            yield "the output differs from the input"
    elif report["headroom_stops"] <= 0:
        yield "nothing was rebuilt"
    elif report["bits_lost"] == 0:
        level = min(report["clip_levels"])
        changed = sum(old < level and new != old for old, new in zip(before, after, strict=True))
        holes = sum(int(number) for number in re.findall(r"(\d+) photosites", " ".join(report["warnings"])))
        if changed > holes:
            yield f"{changed} unclipped photosites changed, but the warnings name {holes}"


def faults(name: str, report: Report, scratch: Path) -> Iterator[str]:
    if name == NOT_A_MOSAIC:
        if report["status"] != "failed" or "not a mosaic" not in report["error"]:
            yield "it is not refused as what it is"
    elif report["status"] != "ok":
        yield report["error"]
    else:
        yield from level_faults(ANSWERS[name], report)
        yield from output_faults(ANSWERS[name], report, scratch)


def damaged_copies() -> Iterator[tuple[str, bytes]]:
    for name in ANSWERS:
        whole = (RAWS / name).read_bytes()
        yield f"{name}, cut short", whole[: len(whole) * 3 // 4]
    # LibRaw decodes this one to its end, and only counts the errors.
    garbled = bytearray((RAWS / "bmpcc4k_lakeside.dng").read_bytes())
    garbled[400_000:404_000] = random.Random(1).randbytes(4000)
    yield "bmpcc4k_lakeside.dng, garbled", bytes(garbled)


def damaged_faults(program: str, scratch: Path) -> Iterator[str]:
    """Each must fail with one line, and leave no output."""
    damaged, output = scratch / "damaged", scratch / "damaged.dng"
    for name, contents in damaged_copies():
        damaged.write_bytes(contents)
        run = subprocess.run([program, damaged, "-o", output], capture_output=True, text=True, check=False)
        if run.returncode != 1 or len(run.stderr.splitlines()) != 1 or output.exists():
            yield f"{name} gave status {run.returncode} and {run.stderr!r}"
        output.unlink(missing_ok=True)


def main(program: str) -> int:
    if not RAWS.is_dir():
        print(f"SKIPPED: the camera files, since {RAWS} is absent")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run = subprocess.run(
            [program, RAWS, "-o", scratch / "out", "--json", "--bits", "16"],
            capture_output=True,
            text=True,
            check=False,
        )
        reports = {Path(report["input"]).name: report for report in map(json.loads, run.stdout.splitlines())}
        found = {
            name: list(faults(name, reports[name], scratch)) if name in reports else [f"no report: {run.stderr}"]
            for name in (*ANSWERS, NOT_A_MOSAIC)
        }
        found["damaged copies"] = list(damaged_faults(program, scratch))
    for name, its_faults in found.items():
        print(f"{name}: {'FAILED: ' + '; '.join(its_faults) if its_faults else 'ok'}")
    return int(any(found.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
