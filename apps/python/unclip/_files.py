"""One file in, one file out, by the program's own code and with its own options."""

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
    sidecar: Literal["darktable", "rawtherapee"]
    colorspace: Literal["srgb", "p3", "adobe", "rec2020", "acescg"]
    exposure: float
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

    An output that is there already is left, and the report says so, unless `overwrite` is set.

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
    (job,) = _core.plan(parsed)
    device = own_device(parsed.device, parsed.threads, parsed.memory)
    cpu = device if device.name == "cpu" else own_device("cpu", parsed.threads)
    return read_report(_core.run(job, parsed, device, cpu))


def parse(inputs: Iterable[PathLike], output: PathLike, options: Options, *flags: str) -> _core.Options:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unknown option {name!r}")
    words = [
        *flags,
        *(_flag(name, value) for name, value in options.items() if value is not None and value is not False),
    ]
    arguments = [os.fsencode(word) for word in [*words, f"--output={os.fspath(output)}", "--", *inputs]]
    if any(b"\0" in argument for argument in arguments):
        raise ValueError("a name holds a null character")
    return _core.parse(arguments)


def read_report(line: str) -> Report:
    return cast(Report, json.loads(line))


def _flag(name: str, value: object) -> str:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return f"{flag}={','.join(map(str, cast(Iterable[object], value))) if is_list else value}"
