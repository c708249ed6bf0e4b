from pathlib import Path

import numpy as np
from numpy.typing import NDArray

version: str

class Error(RuntimeError): ...

class Device:
    def __init__(self, name: str, threads: int, hides_double: bool, memory_bytes: int, /) -> None: ...
    @property
    def name(self) -> str: ...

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
    clip_levels: list[float] | None
    headroom: float | None

class Job:
    input: Path
    output: Path
    is_open: bool

def reconstruct(
    device: Device,
    frame: NDArray[np.float32],
    filter: NDArray[np.uint8],
    clip: list[float],
    neutral: list[float],
    settings: Settings,
    /,
) -> None: ...
def find_clip(
    counts: NDArray[np.uint16], filter: NDArray[np.uint8], black: NDArray[np.int32], white: int, /
) -> list[float]: ...
def parse(arguments: list[bytes], /) -> Options: ...
def plan(options: Options, /) -> list[Job]: ...
def run(job: Job, options: Options, device: Device, cpu: Device, /) -> str: ...
def report_unrun(job: Job, failure: str | None = None) -> str: ...
def dismiss_threads() -> None: ...
