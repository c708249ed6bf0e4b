"""Rebuilds the clipped highlights of raw photographs: in an array, in a file, or in a batch of files."""

from unclip import _core
from unclip._analysis import Analysis
from unclip._arrays import reconstruct
from unclip._batch import batch
from unclip._core import Error
from unclip._files import Options, Report, rebuild
from unclip._levels import Levels, find_levels

__all__ = ["Analysis", "Error", "Levels", "Options", "Report", "batch", "find_levels", "rebuild", "reconstruct"]
__version__: str = _core.version
