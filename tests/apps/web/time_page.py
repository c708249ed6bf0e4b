#!/usr/bin/python3
"""Times the page against the native program on one thread, and prints the medians in seconds.

Usage: time_page.py PROGRAM FILE...

The page's time runs from choosing a file to the link of its output, with the before and after drawn on the way. Each
run has a new browser.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browser import Page, chromium

RUNS = 3
CHOOSING_SECONDS = 3  # from opening the page to choosing a file

# It presses the button the moment that the picture is there, and tells the milliseconds to that and to the end.
WATCH = """
const kind = arguments[0];
let start, shown;
document.addEventListener("change", () => (start = performance.now()), true);
window.timing = new Promise((resolve) => {
  new MutationObserver(() => {
    const card = document.querySelector("article:not([data-state=busy])");
    if (card && shown) resolve([shown - start, performance.now() - start]);
    if (!card || shown) return;
    shown = performance.now();
    card.querySelector(`[name=${kind}]`).click();
  }).observe(document.body, { subtree: true, attributeFilter: ["data-state"] });
});
"""


def native_seconds(program, file, kind):
    """On the clock, and of the processor."""
    with tempfile.TemporaryDirectory() as folder:
        start, used = time.perf_counter(), sum(os.times()[2:4])
        command = [program, file, "-o", f"{folder}/out.{kind}", "--threads", "1", "--device", "cpu"]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start, sum(os.times()[2:4]) - used


def renderer_seconds(process):
    """Of the processor, used by all threads of the pages under this process."""
    folder = Path(f"/proc/{process}")
    if "--type=renderer" in (folder / "cmdline").read_text():
        return sum(map(int, (folder / "stat").read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")
    return sum(renderer_seconds(child) for task in folder.glob("task/*/children") for child in task.read_text().split())


def page_seconds(file, kind):
    """On the clock until the picture and until the output, and of the processor."""
    with tempfile.TemporaryDirectory() as folder, chromium() as driver:
        page = Page(driver, Path(folder))
        time.sleep(CHOOSING_SECONDS)
        driver.execute_script(WATCH, kind)
        used = renderer_seconds(driver.service.process.pid)
        (card,) = page.choose(file)
        shown, saved = driver.execute_script("return timing")
        used = renderer_seconds(driver.service.process.pid) - used
        card.download()
        return shown / 1000, saved / 1000, used


def main(program, *files):
    print(f"{'':16}{'on the clock':>32}{'of the processor':>24}")
    print(f"{'':16}" + "".join(f"{name:>8}" for name in "native shown saved ratio native saved ratio".split()))
    for file in (Path(name).resolve() for name in files):
        for kind in ("dng", "jpg"):
            runs = [(*native_seconds(program, file, kind), *page_seconds(file, kind)) for _ in range(RUNS)]
            native, native_used, shown, saved, used = map(statistics.median, zip(*runs, strict=True))
            row = (native, shown, saved, saved / native, native_used, used, used / native_used)
            print(f"{file.stem:12}{kind:4}" + "".join(f"{figure:8.2f}" for figure in row), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
