-- Rebuilds the clipped highlights of darktable's selected images, and groups each result with its original.
-- Copy this file into the folder `lua` of darktable's configuration, and add to its `luarc`: require "unclip"

local dt = require "darktable"

local LABEL = "rebuild highlights"
local RESULT_ENDING = "_unclip.dng"
local MOST_NOTES = 5 -- more would not be read before the message fades
local HISTORY_STEP = "<rdf:li%s+darktable:num=.-/>"
-- Our steps take the places of those that darktable adds again by itself. So the raw levels stay behind, as they must,
-- and the other steps keep the numbers by which their masks know them.
local REPLACEMENTS = { rawprepare = "exposure", highlights = "highlights", gamma = "toneequal" }
local LABEL_FIELDS = { "rating", "red", "yellow", "green", "blue", "purple", "title", "description", "creator", "rights" }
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

local function read_file(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a") or ""
end

local function write_file(path, text)
  assert(assert(io.open(path, "wb")):write(text)):close()
end

-- Gives whether the program succeeded, and what it printed. Unlike io.popen, `execute` lets other scripts go on.
local function run_program(arguments)
  local words, log = { quoted(dt.preferences.read("unclip", "program", "string")) }, os.tmpname()
  for _, argument in ipairs(arguments) do table.insert(words, quoted(argument)) end
  local command = table.concat(words, " ") .. " >" .. quoted(log) .. " 2>&1"
  -- cmd.exe strips the outermost quotes.
  local status = dt.control.execute(ON_WINDOWS and '"' .. command .. '"' or command)
  local printed = read_file(log):gsub("%s+$", "")
  os.remove(log)
  return status == 0, printed
end

local function field_of(step, name)
  return step:match("darktable:" .. name .. '="(.-)"')
end

-- Such as "rawprepare,0,invert,0,...". A sidecar leaves the usual order out, whereas a style spells it out.
local function module_order(image)
  local folder, name = dt.configuration.tmp_dir, "unclip-" .. image.id .. "-" .. os.time()
  local style = dt.styles.create(image, name, "")
  dt.styles.export(style, folder, true)
  dt.styles.delete(style)
  local path = folder .. "/" .. name .. ".dtstyle"
  local order = read_file(path):match("<iop_list>(.-)</iop_list>")
  os.remove(path)
  return order
end

-- The original's sidecar with the steps of ours in it, or nothing when it has no room for them.
local function carried_sidecar(image, ours)
  local our_steps, original, replaced = {}, read_file(image.sidecar), {}
  for step in ours:gmatch(HISTORY_STEP) do
    if field_of(step, "params") ~= "" then
      our_steps[field_of(step, "operation")] =
        step:gsub('%s+darktable:iop_order=".-"', ""):gsub('multi_priority="1"', 'multi_priority="99"')
    end
  end
  local carried = original:gsub(HISTORY_STEP, function(step)
    local module, number = field_of(step, "operation"), field_of(step, "num")
    local replacement = our_steps[REPLACEMENTS[module]]
    if not replacement or tonumber(number) >= tonumber(field_of(original, "history_end")) then return step end
    replaced[module] = true
    return (replacement:gsub('num="%d+"', 'num="' .. number .. '"'))
  end)
  local order = replaced.rawprepare and replaced.highlights and module_order(image)
  if not order then return nil end
  order = order:gsub(",exposure,", ",exposure,99%0", 1)
  if replaced.gamma then order = order:gsub(",toneequal,", ",toneequal,99%0", 1) end
  return (carried:gsub('%s+darktable:iop_order_list=".-"', "")
    :gsub("darktable:history_end=", 'darktable:iop_order_list="' .. order .. '" %0'))
end

local function copy_labels(image, result)
  for _, field in ipairs(LABEL_FIELDS) do result[field] = image[field] end
  for _, tag in ipairs(dt.tags.get_tags(image)) do
    if not tag.name:find("^darktable|") then dt.tags.attach(tag, result) end
  end
end

-- Gives the new image, and a warning. A script can read a history only from a sidecar.
local function import_with_edit(image, path)
  local ours = read_file(path .. ".xmp")
  local has_sidecars = dt.preferences.read("darktable", "write_sidecar_files", "string") ~= "never"
  local is_untouched = ours:find("<!%-%- unclip %x+ %-%->")
  local carried = has_sidecars and is_untouched and carried_sidecar(image, ours)
  if carried then write_file(path .. ".xmp", carried) end
  local result = dt.database.import(path)
  if is_untouched then copy_labels(image, result) end
  local is_edit_lost = image.is_altered and is_untouched and not carried
  return result, is_edit_lost and "its edit is not carried over, since it has no sidecar that holds it" or ""
end

-- By their names. It is read once a run, as each step through a film roll is a query.
local function images_of(film, known)
  if not known[film.id] then
    known[film.id] = {}
    for index = 1, #film do
      local image = film[index]
      known[film.id][image.filename] = image
    end
  end
  return known[film.id]
end

-- Gives the program's warnings, or raises the cause of a failure. The program skips an input that is done.
local function rebuild(image, known)
  local input, name = image.path .. "/" .. image.filename, result_name(image)
  local arguments = { input, "-o", image.path .. "/" .. name, "--sidecar", "darktable", "--quiet" }
  for flag in dt.preferences.read("unclip", "flags", "string"):gmatch("%S+") do table.insert(arguments, flag) end
  local succeeded, printed = run_program(arguments)
  printed = printed:gsub("unclip: " .. input:gsub("%p", "%%%0") .. ": ", "")
  if not succeeded then error(printed ~= "" and printed or "the program stopped without a message", 0) end
  local images, warning = images_of(image.film, known), ""
  -- Importing a known file would read its sidecar again, over the user's edits.
  if not images[name] then images[name], warning = import_with_edit(image, image.path .. "/" .. name) end
  images[name]:group_with(image)
  return printed .. (printed ~= "" and warning ~= "" and "; " or "") .. warning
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
