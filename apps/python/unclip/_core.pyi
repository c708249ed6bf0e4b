from pathlib import Path

import numpy as np
from numpy.typing import NDArray

version: str

class Error(RuntimeError): ...

class Device:
    def __init__(self, name: str, threads: int, hides_double: bool, memory_bytes: int, /) -> None: ...

class Shading:
    width: int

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

def reconstruct(
    device: Device,
    frame: NDArray[np.float32],
    filter: NDArray[np.uint8],
    clip: list[float],
    shading: Shading | None,
    neutral: list[float],
    settings: Settings,
    /,
) -> None: ...
def find_clip(
    counts: NDArray[np.uint16], filter: NDArray[np.uint8], black: NDArray[np.float32], white: int, neutral: list[float]
) -> tuple[list[float], Shading]: ...
def options_for(inputs: list[str], output: str, texts: dict[str, str], /) -> Options: ...
def plan_and_place(options: Options, /) -> list[Job]: ...
def run_one(options: Options, device: Device, /) -> str: ...
def report_unrun(job: Job, failure: str | None = None) -> str: ...
def dismiss_threads() -> None: ...
