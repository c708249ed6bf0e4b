#include "batch/memory.h"

#include <fmt/core.h>

#include <algorithm>

#include "files/names.h"
#include "files/raw/photograph.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace unclip {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
constexpr std::size_t program_bytes = 24 * mebibyte, thread_bytes = 3 * mebibyte;
constexpr std::size_t preview_bytes = 16 * mebibyte, openimageio_bytes = 180 * mebibyte;
constexpr std::size_t least_analysis_bytes = 4 * mebibyte;

bool draws(const Options& options) { return options.format.mask || !options.report.empty(); }

/// From the reading of a frame until its end: the program, the counts and the mosaic.
std::size_t bytes_throughout(const Size& size, const Options& options) {
  const bool loads_openimageio =
      !options.format.is_dng() || options.format.mask || std::ranges::any_of(options.inputs, has_linear_name);
  return program_bytes + thread_bytes * options.threads + (loads_openimageio ? openimageio_bytes : 0) +
         size.values() * (size.has_floats ? 12 : 6);
}

/// Beside the analysis: the mask, its backdrop and its picture, and a second mosaic with its gain maps applied.
std::size_t bytes_to_render(const Size& size, const Options& options, bool has_gain_maps) {
  const std::size_t mosaics = (has_gain_maps ? 1 : 0) + (options.report.empty() ? 0 : 1);
  return mosaics * 4 * size.values() + (draws(options) ? 10 * size.pixels() : 0);
}

/// Once the analysis is gone.
std::size_t bytes_to_write(const Size& size, const Options& options, bool has_gain_maps) {
  if (options.format.is_dng()) return preview_bytes + (has_gain_maps ? 4 * size.values() : 0);
  return (sizeof(Rgb) + 3) * size.pixels();
}

void require_room(const Size& size, const Options& options, bool has_gain_maps) {
  if (options.memory == 0) return;
  const std::size_t least =
      bytes_throughout(size, options) + std::max(bytes_to_render(size, options, has_gain_maps) + least_analysis_bytes,
                                                 bytes_to_write(size, options, has_gain_maps));
  if (least <= options.memory) return;
  throw std::runtime_error(fmt::format("it needs at least {} MiB, more than --memory allows", least / mebibyte + 1));
}

Size size_of(const Raw& raw) {
  return Size(raw.counts.width() / raw.channels, raw.counts.height(), raw.channels, raw.has_floats());
}

}  // namespace

Raw read_within_budget(const std::filesystem::path& input, const Options& options) {
  Raw raw = read_input(input, options.settings.clip_levels.has_value(),
                       [&](const Size& size) { require_room(size, options, false); });
  require_room(size_of(raw), options, !raw.opcodes.gain_maps.empty());
  return raw;
}

std::size_t analysis_budget(const Raw& raw, const Options& options) {
  if (options.memory == 0) return 0;
  return options.memory - bytes_throughout(size_of(raw), options) -
         bytes_to_render(size_of(raw), options, !raw.opcodes.gain_maps.empty());
}

void return_memory_promptly() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

}  // namespace unclip
