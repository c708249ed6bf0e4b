"""Each thread keeps the devices that it has opened, with their compiled kernels and spare buffers."""

import os
import threading

from unclip import _core


class _Opened(threading.local):
    def __init__(self) -> None:
        self.devices: dict[tuple[int, str, int, int], _core.Device] = {}


_opened = _Opened()
os.register_at_fork(before=_core.dismiss_threads)


def own_device(name: str, threads: int = 0, memory_bytes: int = 0) -> _core.Device:
    key = (os.getpid(), name, threads, memory_bytes)  # a forked process cannot use its parent's
    if key not in _opened.devices:
        _opened.devices[key] = _core.Device(name, threads, False, memory_bytes)
    return _opened.devices[key]
