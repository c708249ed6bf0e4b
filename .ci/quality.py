#!/usr/bin/python3
"""Holds the program's errors on the benchmark to the project's limits. Usage: quality.py PROGRAM"""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SCORE = Path(__file__).resolve().parents[2] / "shared" / "bench" / "score"

# For each set: its cases, and its errors over those of the best peer as docs/quality.md gives them.
ERRORS = ("stops", "hue", "tint", "seam", "worst")
SETS = {
    "camera": (12, (0.712, 0.683, 0.783, 0.956, 1.10)),
    "rough": (42, (0.583, 0.779, 0.829, 0.921, 1.82)),
    "hard": (28, (0.579, 0.713, 0.765, 0.902, 1.57)),
    "ideal": (42, (0.562, 0.688, 0.712, 0.811, 1.29)),
}
SLACK = 1.02


def faults(program: str, name: str) -> Iterator[str]:
    command = [str(SCORE), f"{shlex.quote(program)} {{input}} -o {{output}} --bits 32 --threads 1", "--set", name]
    summary = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()[-1]
    print(name, summary)
    words = summary.split()[1:]
    figures = dict(zip(words[::2], map(float, words[1::2]), strict=False))
    cases, documented = SETS[name]
    for error, figure in zip(ERRORS, documented, strict=True):
        if not figures[error] <= SLACK * figure:
            yield f"{name}: {error} is {figures[error]}, not {figure}"
    if figures["cases"] != cases:
        yield f"{name}: {figures['cases']:.0f} cases were scored instead of {cases}"


def main(program: str) -> int:
    if not SCORE.exists():
        print(f"SKIPPED: picture quality, as there is no {SCORE}")
        return 0
    found = [fault for name in SETS for fault in faults(program, name)]
    for fault in found:
        print(f"FAILED: {fault}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
