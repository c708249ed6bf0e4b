-- Rebuilds the clipped highlights of darktable's selected images, and groups each result with its original.
-- Copy this file into the folder `lua` of darktable's configuration, and add to its `luarc`: require "unclip"

local dt = require "darktable"

local LABEL = "rebuild highlights"
local RESULT_ENDING = "_unclip.dng"
local MOST_NOTES = 5 -- more would not be read before the message fades
local ON_WINDOWS = dt.configuration.running_os == "windows"

-- The suffix decides, since an image's `is_raw` can be wrong until darktable has opened it.
local RAW_SUFFIXES = [[ 3fr arw bay cap cr2 cr3 crw dcr dcs dng erf fff iiq k25 kdc mdc mef mos mrw nef nrw orf
  ori pef raf raw rw2 rwl sr2 srf srw sti x3f ]]

local function is_original(image)
  local suffix = image.filename:lower():match("%.(%w+)$")
  return suffix and RAW_SUFFIXES:find("%s" .. suffix .. "%s") and image.filename:sub(-#RESULT_ENDING) ~= RESULT_ENDING
end

-- A.CR2 becomes A_CR2_unclip.dng. The suffix always stays, as an A.NEF may join the folder at any time.
local function result_name(image)
  return image.filename:gsub("%.(%w+)$", "_%1") .. RESULT_ENDING
end

local function quoted(word)
  -- cmd.exe expands %NAME% even between quotes.
  if ON_WINDOWS then return '"' .. word:gsub("%%", '"^%%"') .. '"' end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

-- Gives whether the program succeeded, and what it printed. Unlike io.popen, `execute` lets other scripts go on.
local function run_program(arguments)
  local words, log = { quoted(dt.preferences.read("unclip", "program", "string")) }, os.tmpname()
  for _, argument in ipairs(arguments) do table.insert(words, quoted(argument)) end
  local command = table.concat(words, " ") .. " >" .. quoted(log) .. " 2>&1"
  -- cmd.exe strips the outermost quotes.
  local status = dt.control.execute(ON_WINDOWS and '"' .. command .. '"' or command)
  local file = assert(io.open(log))
  local printed = file:read("a"):gsub("%s+$", "")
  file:close()
  os.remove(log)
  return status == 0, printed
end

-- Importing a known file would read its sidecar again, over the user's edits.
local function find_or_import(film, name, known)
  if not known[film.id] then -- once a run, as each step through a film roll is a query
    known[film.id] = {}
    for index = 1, #film do
      local image = film[index]
      known[film.id][image.filename] = image
    end
  end
  known[film.id][name] = known[film.id][name] or dt.database.import(film.path .. "/" .. name)
  return known[film.id][name]
end

-- Gives the program's warnings, or raises the cause of a failure. The program skips an input that is done.
local function rebuild(image, known)
  local input, name = image.path .. "/" .. image.filename, result_name(image)
  local arguments = { input, "-o", image.path .. "/" .. name, "--sidecar", "darktable", "--quiet" }
  for flag in dt.preferences.read("unclip", "flags", "string"):gmatch("%S+") do table.insert(arguments, flag) end
  local succeeded, printed = run_program(arguments)
  printed = printed:gsub("unclip: " .. input:gsub("%p", "%%%0") .. ": ", "")
  if not succeeded then error(printed ~= "" and printed or "the program stopped without a message", 0) end
  find_or_import(image.film, name, known):group_with(image)
  return printed
end

local is_busy = false

local function rebuild_all(images)
  if #images == 0 then return dt.print("unclip: select some raw files first") end
  if not run_program({ "--version" }) then
    return dt.print("unclip: the program does not start: set its path in preferences > lua options")
  end
  if is_busy then return dt.print("unclip: still working on the previous images") end
  is_busy = true
  local is_cancelled, ready, passed_over, failed = false, 0, 0, 0
  local notes, known = {}, {}
  local job = dt.gui.create_job("rebuilding highlights", true, function() is_cancelled = true end)
  for index, image in ipairs(images) do
    if is_cancelled or dt.control.ending then break end
    -- An image that has left the library since the click raises an error on any use.
    local is_there, is_wanted = pcall(is_original, image)
    if is_there and is_wanted then
      local name = image.filename
      local succeeded, note = pcall(rebuild, image, known)
      if succeeded then ready = ready + 1 else failed = failed + 1 end
      if note ~= "" then
        note = name .. ": " .. note
        table.insert(notes, succeeded and #notes + 1 or failed, note) -- failures before warnings
        dt.print_log("unclip: " .. note)
      end
    else
      passed_over = passed_over + 1
    end
    job.percent = index / #images
  end
  job.valid, is_busy = false, false
  local summary = ("unclip: %d ready, %d passed over, %d failed"):format(ready, passed_over, failed)
  if is_cancelled then summary = summary .. ", then cancelled" end
  dt.print(table.concat({ summary, table.unpack(notes, 1, math.min(#notes, MOST_NOTES)) }, "\n"))
end

dt.preferences.register("unclip", "flags", "string", "unclip: extra flags",
  "separated by spaces, such as --strength 0.5 --grain 1", "")
dt.preferences.register("unclip", "program", "string", "unclip: program",
  "its full path, or its name if it is on the PATH", "unclip")
dt.gui.libs.image.register_action("unclip", LABEL, function(_, images) rebuild_all(images) end,
  "write a DNG with rebuilt highlights beside each raw file, and group it with the original")
dt.register_event("unclip", "shortcut", function() rebuild_all(dt.gui.action_images) end, LABEL)
