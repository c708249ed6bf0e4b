"""Installs conda-forge's builds of the named packages alone, and copies their licences to FOLDER/licences.

Usage: fetch_conda.py FOLDER PACKAGE..., where a package may have a version, as in "libraw 0.22.*"
"""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

import rattler  # type: ignore[import-not-found]  # the callers install it


async def fetch(folder: Path, packages: list[str]) -> None:
    solution = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    names = {package.split()[0] for package in packages}
    records = [record for record in solution if record.name.normalized in names]
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as cache:
        await rattler.install(records, folder, cache_dir=Path(cache), show_progress=False)
        for licences in Path(cache).glob("*/info/licenses"):
            shutil.copytree(licences, folder / "licences" / licences.parents[1].name)


if __name__ == "__main__":
    asyncio.run(fetch(Path(sys.argv[1]), sys.argv[2:]))
