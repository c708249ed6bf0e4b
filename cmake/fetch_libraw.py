"""Installs conda-forge's LibRaw into a folder, with the libjpeg that it is linked to. Usage: fetch_libraw.py FOLDER"""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

import rattler  # type: ignore[import-not-found]  # libraw.cmake installs it

PACKAGES = ("libraw", "libjpeg-turbo")  # the system's own zlib, Little CMS and C++ runtime will do


async def fetch(folder: Path) -> None:
    solution = await rattler.solve(["conda-forge"], ["libraw 0.22.*"], virtual_packages=rattler.VirtualPackage.detect())
    records = [record for record in solution if record.name.normalized in PACKAGES]
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as cache:
        await rattler.install(records, folder, cache_dir=Path(cache), show_progress=False)
        # A wheel cannot hold links, so each library is copied under the name that the dynamic linker asks for.
        (folder / "bundle").mkdir()
        for library in (*folder.glob("lib/libraw_r.so.??"), *folder.glob("lib/libjpeg.so.?")):
            shutil.copy(library, folder / "bundle")
        for licences in Path(cache).glob("*/info/licenses"):
            shutil.copytree(licences, folder / "licences" / licences.parents[1].name)


if __name__ == "__main__":
    asyncio.run(fetch(Path(sys.argv[1])))
