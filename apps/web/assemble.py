"""Joins the page, the program and a sample into one file, which then opens from a disk as well as from a server.

Usage: assemble.py LOADER.js SOURCES EMSCRIPTEN PAGE.html
"""

import base64
import hashlib
import html
import json
import sys
from pathlib import Path
from string import Template

PARTS = Path(__file__).resolve().parent / "page"
ROOT = PARTS.parents[2]
SCRIPTS = ("messages.js", "queue.js", "viewer.js", "card.js", "main.js")


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def encode(content: bytes) -> str:
    return base64.b64encode(content).decode()


def licences(sources: Path, emscripten: Path) -> str:
    notices = {
        "unclip": [ROOT / "LICENSE"],
        "LibRaw 0.22.2, unchanged, under the CDDL. Its source is at www.libraw.org.": [
            sources / "LibRaw/COPYRIGHT",
            sources / "LibRaw/LICENSE.CDDL",
        ],
        "Eigen 3.4, under the MPL. Its source is Debian 12's package eigen3.": [sources / "eigen3/COPYING.MPL2"],
        "libjpeg-turbo. This software is based in part on the work of the Independent JPEG Group.": [
            sources / "libjpeg-turbo/LICENSE.md",
            sources / "libjpeg-turbo/README.ijg",
        ],
        "Little CMS": [sources / "lcms2/COPYING"],
        "zlib": [sources / "zlib/LICENSE"],
        "fmt": [sources / "fmtlib/LICENSE.rst"],
        "JSON for Modern C++": [sources / "nlohmann-json3/LICENSE.MIT"],
        "pugixml": [sources / "pugixml/LICENSE.md"],
        "xxHash": [sources / "xxhash/LICENSE"],
        "Emscripten": [emscripten / "LICENSE"],
        "musl": [emscripten / "system/lib/libc/musl/COPYRIGHT"],
        "LLVM's libc++, libc++abi, libunwind and compiler-rt": [emscripten / "system/lib/libcxx/LICENSE.TXT"],
    }
    return "\n\n".join("\n\n".join([f"==== {title}", *map(read, files)]) for title, files in notices.items())


def assemble(loader: Path, sources: Path, emscripten: Path, page: Path) -> None:
    script = "\n".join(['"use strict";', *(read(PARTS / name) for name in SCRIPTS)])
    text = Template(read(PARTS / "index.html")).substitute(
        style=read(PARTS / "style.css"),
        script=script,
        script_hash="sha256-" + encode(hashlib.sha256(script.encode()).digest()),
        worker=json.dumps(read(loader) + read(PARTS / "worker.js")).replace("<", "\\u003c"),
        module=encode(loader.with_suffix(".wasm").read_bytes()),
        sample=encode((ROOT / "sample_images/lake_at_sunset.dng").read_bytes()),
        licences=html.escape(licences(sources, emscripten)),
    )
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    assemble(*map(Path, sys.argv[1:]))
