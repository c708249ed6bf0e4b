from pathlib import Path

import numpy as np
from numpy.typing import NDArray

version: str
shading_side: int

class Error(RuntimeError): ...

class Device:
    def __init__(self, name: str, threads: int, hides_double: bool, memory_bytes: int, /) -> None: ...

class Sensor:
    def __init__(self, filter: NDArray[np.uint8], clip: list[float], neutral: list[float], /) -> None: ...

class Settings:
    clip_threshold: float
    keeps_rolloff: bool
    strength: float
    flat_colour: float
    grain: float

class Options:
    device: str
    threads: int
    memory: int
    headroom: float | None
    has_fixed_tone: bool

class Job:
    input: Path
    output: Path
    locked_levels: list[float] | None
    is_open: bool

# Pixels go by rows, columns and channels, and are changed in place.
_Pixels = NDArray[np.float32]

class Analysis:
    def __init__(
        self, device: Device, sensor: Sensor, frame: _Pixels, shading: _Pixels | None, settings: Settings, /
    ) -> None: ...
    @staticmethod
    def load(device: Device, key: int, saved: bytes, /) -> Analysis | None: ...
    def save(self, key: int, /) -> bytes: ...
    def set_balance(self, sensor: Sensor, /) -> None: ...
    def render(self, pixels: _Pixels, x: int, y: int, look: Settings, /) -> None: ...
    def preview(self, pixels: _Pixels, scale: float, look: Settings, /) -> None: ...
    def draw_mask(self, mask: _Pixels, x: int, y: int, /) -> None: ...
    def draw_certainty(self, mask: _Pixels, x: int, y: int, /) -> None: ...

def find_levels(
    device: Device, sensor: Sensor, counts: _Pixels, black: list[float], white: list[float], shading: _Pixels, /
) -> tuple[list[float], list[int], int, bool]: ...
def options_for(inputs: list[str], output: str, texts: dict[str, str], /) -> Options: ...
def plan_and_place(options: Options, /) -> list[Job]: ...
def run_one(options: Options, device: Device, /) -> str: ...
def report_unrun(job: Job, failure: str | None = None) -> str: ...
def dismiss_threads() -> None: ...
