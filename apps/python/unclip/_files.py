"""One file in, one file out, with the program's options."""

import json
import os
from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict, Unpack, cast

from unclip import _core
from unclip._devices import own_device

PathLike = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The program's flags of these names."""

    format: Literal["dng", "exr", "tiff", "png", "jpg"]
    bits: Literal[16, 32]
    headroom: float
    sidecar: Literal["both", "darktable", "rawtherapee", "none"]
    colorspace: Literal["srgb", "p3", "adobe", "rec2020", "acescg"]
    exposure: float
    highlights: float
    tone: Literal["auto", "fixed", "plain"]
    hdr: bool
    mask: bool
    strength: float
    flat_colour: float
    grain: float
    clip_threshold: float
    clip_levels: float | Sequence[float]
    no_rolloff: bool
    solver: Literal["auto", "cholesky", "qr", "pcg"]
    device: str
    threads: int
    memory: str
    overwrite: bool
    only_clipped: bool


class Report(TypedDict):
    """One line of the program's `--json`. The fields after `device` are None unless the status is "ok"."""

    input: str
    output: str | None
    status: Literal["ok", "skipped", "failed"]
    error: str | None
    skipped_because: str | None
    device: str
    clip_levels: list[float] | None
    clipped: list[float] | None
    headroom_stops: float | None
    bits_lost: float | None
    highlights_compressed: bool | None
    rolloff_gain: float | None
    solver: str | None
    warnings: list[str] | None
    seconds: dict[str, float] | None


def rebuild(input: PathLike, output: PathLike, **options: Unpack[Options]) -> Report:
    """Rebuilds one file into `output`, which is a file when it has a format's suffix, and otherwise a folder.

    A file that is done already is skipped, and the report says so, unless `overwrite` is set.

    Raises:
        ValueError: An option is wrong.
        Error: The file or the device has failed.
    """
    report = attempt(input, output, options)
    if report["status"] == "failed":
        raise _core.Error(f"{os.fspath(input)}: {report['error']}")
    return report


def attempt(input: PathLike, output: PathLike, options: Options) -> Report:
    """As `rebuild`, but a file that fails gives its report."""
    if os.path.isdir(input):
        raise ValueError(f"{os.fspath(input)} is a folder: use unclip.batch")
    parsed = parse([input], output, options)
    return read_report(_core.run_one(parsed, own_device(parsed.device, parsed.threads, parsed.memory)))


def parse(inputs: Iterable[PathLike], output: PathLike, options: Options, *switches: str) -> _core.Options:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unknown option {name!r}")
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    texts = {name.replace("_", "-"): _text(value) for name, value in given.items()} | dict.fromkeys(switches, "")
    paths = [os.fspath(path) for path in (output, *inputs)]
    if any("\0" in path for path in paths):
        raise ValueError("a name holds a null character")
    return _core.options_for(paths[1:], paths[0], texts)


def read_report(line: str) -> Report:
    return cast(Report, json.loads(line))


def _text(value: object) -> str:
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return ",".join(map(str, cast(Iterable[object], value))) if is_list else str(value)
