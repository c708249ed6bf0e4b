import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

SCRIPT = Path(os.environ.get("UNCLIP_LUA", Path(__file__).parents[2] / "plugin/darktable/unclip.lua")).resolve()
FOLDER = "l'été $HOME"
AWKWARD = '-o it\'s "100%s" $(touch a) `touch b` é'
RESULTS = {f"{AWKWARD}.dng": f"{AWKWARD}_dng_unclip.dng", "A.CR2": "A_CR2_unclip.dng", "A.NEF": "A_NEF_unclip.dng"}
DAMAGED = "0 damaged 50%.nef"  # the first in the collection, so that the others follow a failure

# Each of the script's messages ends a run, and so begins the next step.
DRIVER = """
local dt = require "darktable"
local spy = setmetatable({}, { __index = dt })
package.loaded.darktable = spy

local function press_shortcut_on_everything()
  local images = {}
  for _, image in ipairs(dt.database) do table.insert(images, image) end
  dt.gui.selection(images)
  dt.gui.action("lua/rebuild highlights", 0, "", "", 1)
end

local steps = coroutine.wrap(function()
  STEPS
  -- Not os.exit: drawing a thumbnail deletes the image's history and writes it again, and quitting waits for that.
  return function() dt.gui.action("global/quit", 0, "", "", 1) end
end)

local function advance()
  local succeeded, step = pcall(steps)
  if not succeeded then print(step) os.exit(1) end
  dt.control.dispatch(step)
end

function dt.print(message)
  assert(io.open("messages", "a")):write(message, "\\0"):close()
  advance()
end

-- darktable 4.2 can deadlock if a preference is registered just before its main loop starts. A DNG counts as raw
-- once its thumbnail has been drawn, which shows that the loop runs.
local function is_up()
  for _, image in ipairs(dt.database) do
    if image.filename:find("%.dng$") and image.is_raw then return #dt.database == count end
  end
end

dt.control.dispatch(function()
  while not is_up() do dt.control.sleep(20) end
  require "unclip"
  advance()
end)
"""

TWO_RUNS = """
  dt.preferences.write("unclip", "program", "string", "no such program")
  coroutine.yield(press_shortcut_on_everything)
  dt.preferences.write("unclip", "program", "string", "unclip")
  dt.preferences.write("unclip", "flags", "string", " --strength  0.5")
  coroutine.yield(press_shortcut_on_everything)
  -- The library would take this up if the second run read the sidecar again.
  local sidecar = assert(io.open(folder .. "/A_CR2_unclip.dng.xmp", "r+"))
  local stale = sidecar:read("a"):gsub('multi_name="unclip"', 'multi_name="reread"')
  sidecar:seek("set")
  sidecar:write(stale):close()
  coroutine.yield(press_shortcut_on_everything)
"""

# The script gets darktable with a spy on its progress bar, which presses "cancel" when the first file is done.
CANCELLED_RUN = """
  spy.gui = setmetatable({}, { __index = dt.gui })
  function spy.gui.create_job(text, has_bar, cancel)
    local job = dt.gui.create_job(text, has_bar, cancel)
    return setmetatable({}, { __newindex = function(_, key, value)
      job[key] = value
      if key == "percent" then
        assert(io.open("progress", "a")):write(job.percent, " "):close()
        cancel(job)
      end
    end })
  end
  coroutine.yield(press_shortcut_on_everything)
"""

LABELLED_RUN = """
  local image = dt.database[1]
  image.rating, image.blue, image.title = 4, true, "A & <B>"
  dt.tags.attach(dt.tags.create("places|harbour"), image)
  coroutine.yield(press_shortcut_on_everything)
"""

EDIT = """<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
 <rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/" darktable:xmp_version="3"
   darktable:auto_presets_applied="0" darktable:history_end="1" darktable:iop_order_version="3">
  <darktable:history><rdf:Seq>
   <rdf:li darktable:num="0" darktable:operation="exposure" darktable:enabled="1" darktable:modversion="6"
     darktable:params="0000000000000000000080bf00004842000080c000000000" darktable:multi_name="a stop down"
     darktable:multi_priority="1" darktable:iop_order="20.5"/>
  </rdf:Seq></darktable:history>
 </rdf:Description>
</rdf:RDF></x:xmpmeta>
"""


@pytest.fixture
def drive(run, tmp_path):
    """Takes these steps in darktable, with the folder imported, and gives the script's messages."""
    folder, config, data = tmp_path / FOLDER, tmp_path / "config", tmp_path / "data"
    for path in (folder, config / "lua", data):
        path.mkdir(parents=True)
    (config / "lua/unclip.lua").write_bytes(SCRIPT.read_bytes())
    for path in Path("/usr/share/darktable").iterdir():
        if path.name != "luarc":  # it registers a preference without waiting
            (data / path.name).symlink_to(path)

    def take(steps, count, sidecars="never"):
        driver = f"local folder, count = [[{folder}]], {count}\n{DRIVER.replace('STEPS', steps)}"
        (config / "luarc").write_text(driver, encoding="utf-8")
        darktable = ["darktable", "--configdir", config, "--datadir", data, "--disable-opencl", "-d", "lua"]
        darktable += ["--conf", f"write_sidecar_files={sidecars}", folder]
        run("xvfb-run", "--auto-servernum", "timeout", "--kill-after=5", "60", *darktable)
        return (tmp_path / "messages").read_text(encoding="utf-8").split("\0")[:-1]

    return take


def test_results_are_imported_and_grouped_once(drive, run, sample, tmp_path):
    folder, config = tmp_path / FOLDER, tmp_path / "config"
    for name in RESULTS:
        sample("sun_in_orange_sky", f"{FOLDER}/{name}")
    (folder / DAMAGED).write_bytes(b"not a photograph" * 100)
    Image.new("RGB", (64, 64)).save(folder / "snapshot.jpg")
    names = [DAMAGED, *RESULTS, "snapshot.jpg"]

    missing, first, second = drive(TWO_RUNS, len(names))
    assert "the program does not start" in missing
    cause = run("sh", "-c", 'unclip "$0" -o out --quiet 2>&1', folder / DAMAGED, status=1).split(": ", 2)[2].strip()
    assert first == f"unclip: 3 ready, 1 passed over, 1 failed\n{DAMAGED}: {cause}"
    assert second == f"unclip: 3 ready, 4 passed over, 1 failed\n{DAMAGED}: {cause}"

    with closing(sqlite3.connect(config / "library.db")) as library:
        leaders = library.execute("SELECT a.filename, b.filename FROM images a JOIN images b ON a.group_id = b.id")
        leaders = leaders.fetchall()
        restored = library.execute(
            "SELECT filename FROM images JOIN history ON imgid = id"
            " WHERE operation = 'exposure' AND multi_name = 'unclip' AND enabled AND num < history_end"
        ).fetchall()
    assert sorted(name for name, _ in leaders) == sorted([*names, *RESULTS.values()])
    leader = dict(leaders)
    assert [leader[result] for result in RESULTS.values()] == [leader[original] for original in RESULTS]
    assert sorted(name for (name,) in restored) == sorted(RESULTS.values())
    assert {path.name for path in folder.iterdir()} == {*leader, *(f"{name}.xmp" for name in RESULTS.values())}
    assert b"--strength 0.5" in (folder / RESULTS["A.NEF"]).read_bytes()


def test_a_run_shows_its_progress_and_can_be_cancelled(drive, sample, tmp_path):
    for name in "abcd":
        sample("coloured_balls", f"{FOLDER}/{name}.dng")
    assert drive(CANCELLED_RUN, 4) == ["unclip: 1 ready, 0 passed over, 0 failed, then cancelled"]
    assert (tmp_path / "progress").read_text().split() == ["0.25"]
    assert len(list((tmp_path / FOLDER).glob("*_unclip.dng"))) == 1


def test_the_edit_and_the_labels_are_carried_over(drive, run, sample, midtone_ratio, tmp_path):
    original, result = sample("lake_at_sunset", f"{FOLDER}/a.dng"), f"{FOLDER}/a_dng_unclip.dng"
    (tmp_path / f"{original}.xmp").write_text(EDIT)
    assert drive(LABELLED_RUN, 1, sidecars="on import") == ["unclip: 1 ready, 0 passed over, 0 failed"]

    tags = ["-Rating", "-Colorlabels", "-Title", "-HierarchicalSubject"]
    assert run("exiftool", "-s3", *tags, f"{result}.xmp").splitlines() == ["4", "3", "A & <B>", "places|harbour"]
    for name in (original, result):
        assert 'multi_name="a stop down"' in (tmp_path / f"{name}.xmp").read_text()
    assert 'operation="rawprepare"' in (tmp_path / f"{original}.xmp").read_text()  # whose levels must stay behind
    assert midtone_ratio("darktable", original, result) == pytest.approx(1, abs=0.01)
