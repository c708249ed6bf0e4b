#!/usr/bin/python3
"""Holds the scores of awkward sensors to within 10% of a clean one's. Usage: levels.py PROGRAM"""

import importlib
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parents[2] / "shared" / "bench"
SCENES = {"desk.exr": "severe", "kiara_1_dawn.hdr": "mild", "leadenhall_market.hdr": "xtrans"}
LIMIT = 1.1

sys.dont_write_bytecode = True
sys.path.insert(0, str(BENCH))
np: Any = importlib.import_module("numpy")
Array = Any


def clean(light: Array, colours: Array) -> Array:
    return np.minimum(light, 1)


def smeared(light: Array, colours: Array) -> Array:
    return np.minimum(light, 1 + 0.004 * np.random.default_rng(1).standard_normal(light.shape).clip(-3, 3))


def hot(light: Array, colours: Array) -> Array:
    """Only on the plateau, where the truth is known to be no lower."""
    return np.where((light > 1.2) & (np.random.default_rng(2).random(light.shape) < 1e-3), 1.2, np.minimum(light, 1))


def lossy(light: Array, colours: Array) -> Array:
    """A square-root curve of ten bits, with an error of up to one step after the clip."""
    error = np.random.default_rng(3).uniform(-1, 1, light.shape)
    return (np.rint(1023 * np.sqrt(light.clip(0, 1)) + error).clip(0) / 1023) ** 2


@dataclass(frozen=True)
class Sensor:
    """Its readings are in units of each colour's saturation, which lies at `levels` of the declared white."""

    respond: Callable[[Array, Array], Array] = clean
    levels: tuple[float, float, float] = (1, 1, 1)


SENSORS = {
    "a white far too high": Sensor(levels=(0.5, 0.5, 0.5)),
    "a level for each channel": Sensor(levels=(0.8, 0.95, 0.87)),
    "a smeared plateau": Sensor(smeared, (0.9, 0.9, 0.9)),
    "hot pixels": Sensor(hot, (0.8, 0.8, 0.8)),
    "lossy compression": Sensor(lossy, (0.9, 0.9, 0.9)),
}


def score(program: str, case: Any, sensor: Sensor) -> Array:
    cases, metrics = importlib.import_module("cases"), importlib.import_module("metrics")
    levels = np.array(sensor.levels)
    readings = sensor.respond(case.truth, case.colors) * levels[case.colors]
    with tempfile.TemporaryDirectory() as folder:
        raw, output = Path(folder, "in.dng"), Path(folder, "out.dng")
        cases.write_dng(raw, cases.Case(readings, case.pattern, case.gains * levels[1] / levels))
        subprocess.run([program, raw, "-o", output, "--quiet", "--threads", "1"], check=True, capture_output=True)
        subprocess.run(["unprocessed_raw", "-q", "-T", output], check=True)
        return np.array(metrics.score(metrics.to_sensor_units(cases.read_image(f"{output}.tiff"), case), case))


def ratios(program: str, scene: str) -> dict[str, Array]:
    cases = importlib.import_module("cases")
    case = cases.expose(cases.read_scene(BENCH / "scenes" / scene), SCENES[scene], scene)
    usual = score(program, case, Sensor())
    found = {name: score(program, case, sensor) / usual for name, sensor in SENSORS.items()}

    # Red a quarter under saturation at its brightest. The clean file declares the level that the other hides.
    dimming = np.array([0.75 / case.truth[case.colors == 0].max(), 1, 1]).clip(0, 1)
    dim = cases.Case(case.truth * dimming[case.colors], case.pattern, case.gains / dimming)
    found["a channel that never clips"] = score(program, dim, Sensor(levels=(0.8,) * 3)) / score(program, dim, Sensor())
    return found


def main(program: str) -> int:
    if not BENCH.exists():
        print(f"SKIPPED: awkward sensors, as there is no {BENCH}")
        return 0
    with ProcessPoolExecutor() as pool:
        scenes = list(pool.map(ratios, [program] * len(SCENES), SCENES))
    worst = {name: np.max([found[name] for found in scenes], axis=0) for name in scenes[0]}
    for name, errors in worst.items():
        print(f"{name}: {errors.round(3)} times the clean file's errors{'' if errors.max() <= LIMIT else ': FAILED'}")
    return int(not all(errors.max() <= LIMIT for errors in worst.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
