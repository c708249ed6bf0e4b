#!/usr/bin/env python3
"""Fits constants of kernels/pipeline/constants.h to photographs, with `unclip evaluate` as the judge.

Each constant is multiplied or divided by the step for as long as that helps. The file keeps the best values. Give a
folder of unclipped raw files for each camera: a camera named with --leave-out is scored, but has no say.
"""

import argparse
import json
import math
import re
import statistics
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTANTS = ROOT / "kernels/pipeline/constants.h"
LEAST_GAIN = 0.002  # in the logarithm of the error; less is taken for chance
WORST_SHARE = 0.25  # of the cost, which the worst case decides


def log_ratios(camera: Path) -> list[float]:
    """The logarithm of each error over that of a neutral fill."""
    command = [str(ROOT / "build/unclip"), "evaluate", "--json", "--", str(camera)]
    trials = map(json.loads, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines())
    return [
        math.log(error / trial["neutral_fill"][name]) for trial in trials for name, error in trial["unclip"].items()
    ]


def cost(cameras: list[Path]) -> float:
    subprocess.run([ROOT / "scripts/build", "unclip"], check=True, stdout=subprocess.DEVNULL)
    ratios = [log_ratios(camera) for camera in cameras]
    return (1 - WORST_SHARE) * statistics.fmean(map(statistics.fmean, ratios)) + WORST_SHARE * max(map(max, ratios))


def scaled(source: str, name: str, factor: float) -> str:
    found = re.search(rf"CONSTANT float {name} = ([0-9.e-]+)F", source)
    if not found:
        raise SystemExit(f"{CONSTANTS} has no constant {name}")
    return source[: found.start(1)] + repr(float(f"{float(found[1]) * factor:.2g}")) + source[found.end(1) :]


def fit(names: list[str], cameras: list[Path], step: float) -> None:
    best_source, best = CONSTANTS.read_text(), cost(cameras)
    try:
        for name in names:
            for factor in (step, 1 / step):
                before = best
                while True:
                    CONSTANTS.write_text(source := scaled(best_source, name, factor))
                    found = cost(cameras)
                    print(f"{name} times {factor:.2f}: {math.exp(found):.4f} against {math.exp(best):.4f}", flush=True)
                    if found > best - LEAST_GAIN:
                        break
                    best_source, best = source, found
                if best < before:
                    break
    finally:
        CONSTANTS.write_text(best_source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cameras", nargs="+", type=Path)
    parser.add_argument("--constants", nargs="+", required=True)
    parser.add_argument("--leave-out", nargs="+", type=Path, default=[])
    parser.add_argument("--step", type=float, default=1.6)
    arguments = parser.parse_args()
    before = cost(arguments.leave_out) if arguments.leave_out else 0
    fit(arguments.constants, arguments.cameras, arguments.step)
    if arguments.leave_out:
        print(f"left out: {math.exp(before):.4f} before, {math.exp(cost(arguments.leave_out)):.4f} after")


if __name__ == "__main__":
    main()
