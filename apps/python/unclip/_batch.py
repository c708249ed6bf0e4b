"""Many files, on any executor."""

import os
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Unpack

from unclip import _core
from unclip._files import Options, PathLike, Report, attempt, parse, read_report

MOST_SUBMITTED = 10_000  # enough for any cluster, and few enough for its scheduler


def batch(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike,
    executor: Executor | None = None,
    *,
    sequence: bool = False,
    on_report: Callable[[Report], object] | None = None,
    **options: Unpack[Options],
) -> list[Report]:
    """Rebuilds files and folders into the folder `output`, as the program does, and returns a report for each file.

    A file that fails does not stop the others. Every worker must see the files under the same absolute paths.

    Args:
        executor: Runs the files; without one, this thread does.
        sequence: Locks the levels and the scale over all files, which this process first reads.
        on_report: Hears each report as it comes, in the order of the inputs.

    Raises:
        ValueError: An option is wrong.
    """
    paths = [
        os.path.join(os.getcwd(), path) for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)
    ]
    if not paths:
        return []
    parsed = parse(paths, os.path.join(os.getcwd(), output), options, *["sequence"] * sequence)
    jobs = _core.plan_and_place(parsed)
    if sequence:
        options |= _lock(parsed)

    reports = []
    for report in _run_on(executor, jobs, options) if executor else (_run_here(job, options) for job in jobs):
        reports.append(report)
        if on_report:
            on_report(report)
    return reports


def _lock(parsed: _core.Options) -> Options:
    lock: Options = {"no_rolloff": True}
    if parsed.headroom is not None:
        lock["headroom"] = parsed.headroom
    if parsed.has_fixed_tone:
        lock["tone"] = "fixed"
    return lock


def _options_of(job: _core.Job, options: Options) -> Options:
    return options if job.locked_levels is None else options | {"clip_levels": job.locked_levels}


def _task(input: PathLike, output: PathLike, options: Options, run: str) -> Report:
    """`run` differs each time, or Dask would answer from its memory of an earlier task with the same arguments."""
    return attempt(input, output, options)


def _run_here(job: _core.Job, options: Options) -> Report:
    return (
        attempt(job.input, job.output, _options_of(job, options))
        if job.is_open
        else read_report(_core.report_unrun(job))
    )


def _run_on(executor: Executor, jobs: list[_core.Job], options: Options) -> Iterator[Report]:
    submitted: deque[tuple[_core.Job, Future[Report] | None]] = deque()
    run = uuid.uuid4().hex
    try:
        for job in jobs:
            arguments = (job.input, job.output, _options_of(job, options), run)
            submitted.append((job, executor.submit(_task, *arguments) if job.is_open else None))
            if len(submitted) > MOST_SUBMITTED:
                yield _outcome(*submitted.popleft())
        while submitted:
            yield _outcome(*submitted.popleft())
    finally:  # after Ctrl-C, or when the executor has broken down
        for _, future in submitted:
            if future:
                future.cancel()


def _outcome(job: _core.Job, future: Future[Report] | None) -> Report:
    if future is None:
        return read_report(_core.report_unrun(job))
    try:
        return future.result()
    except Exception as error:  # its worker has died, or lacks the device
        return read_report(_core.report_unrun(job, repr(error)))
