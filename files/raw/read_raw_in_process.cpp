// read_raw.h for a browser. There each file has a worker of its own, which contains a crash or a hang of LibRaw as the
// decoder's process does elsewhere.
#include <algorithm>

#include "files/decoder/preview.h"
#include "files/decoder/unpack.h"
#include "files/dng/interpret.h"
#include "files/raw/read_raw.h"

namespace unclip::files {
namespace {

template <class Value>
Plane<Value> copy_values(const Decoding& decoding) {
  const Size size = decoding.size();
  auto values =
      Plane<Value>::uninitialised(static_cast<int>(size.width * size.channels), static_cast<int>(size.height));
  std::byte* next = std::as_writable_bytes(values.values()).data();
  decoding.for_each_run([&](std::span<const std::byte> run) { next = std::ranges::copy(run, next).out; });
  return values;
}

std::vector<float> tones_unless_damaged(const Decoding& decoding) try {
  return preview_tones(decoding);
} catch (const std::runtime_error&) {
  return {};
}

Raw decode_in_process(const std::filesystem::path& path, const Admission& admit) {
  Decoding decoding(path.c_str());
  const Size size = decoding.size();
  if (admit) admit(size);
  auto [tags, warnings] = unpack_and_describe(decoding);
  Raw raw = {.channels = size.channels, .metadata = std::move(tags), .warnings = std::move(warnings)};
  if (size.has_floats) raw.exact = copy_values<float>(decoding);
  if (!size.has_floats) raw.counts = copy_values<std::uint16_t>(decoding);
  raw.preview_tones = tones_unless_damaged(decoding);
  return raw;
}

}  // namespace

Raw read_raw(const std::filesystem::path& path, const Admission& admit, int /*threads*/) {
  require_readable(path);
  Raw raw = decode_in_process(path, admit);
  interpret_tags(raw);
  return raw;
}

}  // namespace unclip::files
