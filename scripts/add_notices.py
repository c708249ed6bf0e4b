"""Gives an unpacked wheel the licences of all that it bundles, and refuses a library whose licence we have not read.

Usage: add_notices.py WHEEL_FOLDER CONDA_FOLDER, where the second holds what fetch_conda.py has fetched for the wheel
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

# Debian's libraries that may be bundled. All have permissive licences, or GCC's exception for its runtime.
PERMITTED = re.compile(r"lib(fmt|gomp|Iex|IlmThread|Imath|jpeg|lcms2|OpenEXR(Core)?|png16|pugixml|xxhash)\b")
# Debian's headers whose code is compiled into ours.
HEADER_PACKAGES = ["libcli11-dev", "libeigen3-dev", "nlohmann-json3-dev", "opencl-c-headers"]

INDEX = """\
unclip is under the MIT licence. This wheel also holds the works below. Each has a folder here with its licence, and
common-licenses has the texts to which Debian's notices refer.

LibRaw, copyright LibRaw LLC, is used under the LGPL 2.1. Only unclip_decoder is linked to it, and you may replace
libraw_r.so with a build of your own. Eigen is under the MPL 2.0, and libgomp under the GPL 3 with the GCC Runtime
Library Exception. This software is based in part on the work of the Independent JPEG Group.

No work has been changed, except for the names and search paths of libraries. The source code of each is that of the
package named here.

"""


def dpkg_query(*words: str) -> str:
    return subprocess.check_output(["dpkg-query", *words], text=True)


def debian_packages(wheel: Path, conda: Path) -> set[str]:
    packages = set(HEADER_PACKAGES)
    for library in wheel.glob("unclip.libs/*"):
        name = re.sub(r"-[0-9a-f]{8}\.", ".", library.name)  # auditwheel has added a digest
        if (conda / "lib" / name).exists():
            continue
        if not PERMITTED.match(name):
            sys.exit(f"{name} would be bundled: read its licence, and then add it to PERMITTED in {__file__}")
        packages.add(dpkg_query("--search", f"/usr/lib/*/{name}").split(":")[0])
    return packages


def copy_debian_notice(package: str, notices: Path) -> None:
    source = dpkg_query("--show", "--showformat=${source:Package}-${source:Version}\n", package).split()[0]
    notice = Path("/usr/share/doc", package, "copyright")
    copies = {notice: notices / "debian" / re.sub(r"-\d+:", "-", source)}  # without the epoch, which is no name
    for text in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text()):
        copies[Path(text)] = notices / "common-licenses"
    for file, folder in copies.items():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder)


def add_notices(wheel: Path, conda: Path) -> None:
    notices = wheel / "unclip/licences"
    shutil.copytree(conda / "licences", notices / "conda-forge", dirs_exist_ok=True)
    for package in debian_packages(wheel, conda):
        copy_debian_notice(package, notices)
    works = sorted(str(folder.relative_to(notices)) for folder in notices.glob("*/*/") if folder.is_dir())
    (notices / "README").write_text(INDEX + "".join(f"    {work}\n" for work in works))


if __name__ == "__main__":
    add_notices(Path(sys.argv[1]), Path(sys.argv[2]))
