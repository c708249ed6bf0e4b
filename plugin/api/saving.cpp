// An analysis as bytes: a checksum of all that follows, a Stamp, a Summary, and then the arrays in the order of
// `write_analysis`. It is a cache for one version of the library, so the layout is that of the structs in memory.
#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

#include "plugin/api/arguments.h"
#include "plugin/api/handles.h"
#include "plugin/api/sensor.h"
#include "plugin/api/status.h"

using namespace unclip;
using namespace unclip::plugin;

namespace {

using Checksum = std::uint64_t;

struct Stamp {
  std::uint64_t key;
  std::int64_t algorithm = UNCLIP_ALGORITHM;
  std::array<char, 32> version = {"unclip " UNCLIP_VERSION};
};

/// It has no padding, so that the same analysis gives the same bytes.
struct Summary {
  std::array<double, 3> clipped_shares;
  pipeline::Sensor sensor;
  int width, height, channels;
  float clip_threshold, noise;
  int has_rolloff;
  pipeline::Response rolloff;
  int gain_width, gain_height, gain_channels;
  int chroma_columns, chroma_rows, tiles;
  int chroma_unknowns, dome_unknowns;
  std::array<char, 52> route;
};

Checksum checksum_of(std::span<const char> bytes) {
  return std::hash<std::string_view>()({bytes.data(), bytes.size()});
}

/// Without a target it only counts.
struct Writer {
  template <class T>
  void put(std::span<const T> values) {
    if (target != nullptr && !values.empty()) std::memcpy(target + size, values.data(), values.size_bytes());
    size += values.size_bytes();
  }
  template <class T>
  void put(const Buffer<T>& buffer) {
    if (target != nullptr) buffer.download(reinterpret_cast<T*>(target + size), {buffer.bytes()});
    size += buffer.bytes();
  }

  char* target = nullptr;
  std::size_t size = sizeof(Checksum);
};

Summary summarise(const unclip_analysis& handle) {
  const pipeline::Analysis& analysis = handle.analysis;
  const pipeline::GainGrid gains = handle.gains ? handle.gains->grid() : pipeline::GainGrid{};
  Summary summary = {.clipped_shares = analysis.clipped_shares,
                     .sensor = analysis.sensor,
                     .width = handle.frame.area.width,
                     .height = handle.frame.area.height,
                     .channels = handle.frame.channels,
                     .clip_threshold = handle.clip_threshold,
                     .noise = analysis.frame.noise,
                     .has_rolloff = analysis.rolloff.has_value(),
                     .rolloff = analysis.rolloff.value_or(pipeline::Response{}),
                     .gain_width = gains.width,
                     .gain_height = gains.height,
                     .gain_channels = gains.channels,
                     .chroma_columns = analysis.chroma.shape.columns,
                     .chroma_rows = analysis.chroma.shape.rows,
                     .tiles = static_cast<int>(analysis.brightness.tiles.size()),
                     .chroma_unknowns = analysis.chroma.unknowns,
                     .dome_unknowns = analysis.dome_unknowns};
  analysis.route.copy(summary.route.data(), summary.route.size() - 1);
  return summary;
}

std::size_t write_analysis(const unclip_analysis& handle, std::uint64_t key, char* target) {
  const pipeline::Analysis& analysis = handle.analysis;
  const Stamp stamp = {key};
  const Summary summary = summarise(handle);
  Writer writer = {target};
  writer.put(std::span(&stamp, 1));
  writer.put(std::span(&summary, 1));
  writer.put(analysis.chroma.words);
  writer.put(analysis.chroma.values);
  writer.put(std::span(analysis.brightness.tiles));
  writer.put(analysis.brightness.values);
  if (handle.gains) writer.put(handle.gains->gains());
  return writer.size;
}

void require_sound(bool condition) {
  if (!condition) throw StaleAnalysis("the saved analysis is damaged");
}

class Reader {
 public:
  explicit Reader(std::span<const char> bytes) : rest_(bytes) {}

  std::span<const char> rest() const { return rest_; }

  template <class T>
  T value() {
    T result;
    std::memcpy(&result, take(1, sizeof result), sizeof result);
    return result;
  }
  template <class T>
  std::vector<T> list(std::size_t count) {
    const char* const first = take(count, sizeof(T));
    std::vector<T> result(count);
    std::copy_n(first, count * sizeof(T), reinterpret_cast<char*>(result.data()));
    return result;
  }
  template <class T>
  Buffer<T> buffer(Device& device, std::size_t count) {
    const char* const first = take(count, sizeof(T));
    Buffer<T> result(device, count);
    result.upload(reinterpret_cast<const T*>(first), {result.bytes()});
    return result;
  }

 private:
  const char* take(std::size_t count, std::size_t each) {
    require_sound(count <= rest_.size() / each);
    return std::exchange(rest_, rest_.subspan(count * each)).data();
  }

  std::span<const char> rest_;
};

void check_stamp(Reader& reader, std::uint64_t key) {
  const auto checksum = reader.value<Checksum>();
  require_sound(checksum == checksum_of(reader.rest()));
  const Stamp found = reader.value<Stamp>(), wanted = {key};
  if (found.algorithm != wanted.algorithm || found.version != wanted.version)
    throw StaleAnalysis("the analysis was saved by another version of the library");
  if (found.key != key) throw StaleAnalysis("the analysis was saved for another frame, or with other settings");
}

// The kernels index by what follows, so it is checked even though the checksum holds.

View read_frame(const Summary& summary) try {
  const unclip_view shape = {.size = sizeof shape,
                             .x = summary.sensor.x,
                             .y = summary.sensor.y,
                             .width = summary.width,
                             .height = summary.height,
                             .channels = summary.channels};
  for (const auto& row : summary.sensor.filter) require_sound(std::ranges::max(row) < 3);
  return read_shape(&shape, "frame");
} catch (const std::invalid_argument&) {
  throw StaleAnalysis("the saved analysis is damaged");
}

pipeline::Field read_chroma(Reader& reader, Device& device, const Summary& summary) {
  require_sound(summary.chroma_columns >= 0 && summary.chroma_columns <= summary.width && summary.chroma_rows >= 0);
  pipeline::Grid shape = {summary.chroma_columns, summary.chroma_rows, (summary.chroma_columns + 31) / 32, 0};
  const auto words = reader.list<pipeline::NodeWord>(std::size_t{1} * shape.words_per_row * shape.rows);
  for (const auto [present, first] : words) {
    require_sound(first == shape.count);
    shape.count += std::popcount(present);
  }
  Buffer<float> values = reader.buffer<float>(device, std::size_t{2} * shape.count);
  return {shape, {device, words}, std::move(values), {}, summary.chroma_unknowns};
}

pipeline::Brightness read_brightness(Reader& reader, Device& device, const Summary& summary) {
  std::vector<pipeline::Tile> tiles = reader.list<pipeline::Tile>(summary.tiles);
  for (const auto [x, y] : tiles) require_sound(x >= 0 && y >= 0 && x < summary.width && y < summary.height);
  Buffer<int> values = reader.buffer<int>(device, tiles.size() * pipeline::tile_size * pipeline::tile_size);
  Buffer<pipeline::Tile> device_tiles(device, tiles);
  return {std::move(tiles), std::move(device_tiles), std::move(values)};
}

std::optional<pipeline::GainField> read_gains(Reader& reader, Device& device, const Summary& summary) {
  const int width = summary.gain_width, height = summary.gain_height, channels = summary.gain_channels;
  if (width == 0) return std::nullopt;
  require_sound(std::min(width, height) > 0 && std::max(width, height) <= 1 << 20);
  require_sound(channels == 1 || channels == 3 || channels == 4);
  Buffer<float> gains = reader.buffer<float>(device, std::size_t{1} * width * height * channels);
  return pipeline::GainField(device, {std::move(gains), width, height, width * channels, channels}, summary.sensor,
                             summary.width, summary.height);
}

std::unique_ptr<unclip_analysis> read_analysis(Reader& reader, const std::shared_ptr<SharedDevice>& shared) {
  Device& device = shared->device;
  const auto summary = reader.value<Summary>();
  const View frame = read_frame(summary);
  pipeline::Analysis analysis = {
      .sensor = summary.sensor,
      .frame = pipeline::describe_frame(summary.sensor, summary.width, summary.height, summary.width),
      .filter = {device, pipeline::filter_table(summary.sensor.filter)},
      .clipped_shares = summary.clipped_shares,
      .rolloff = summary.has_rolloff ? std::optional(summary.rolloff) : std::nullopt,
      .chroma = read_chroma(reader, device, summary),
      .brightness = read_brightness(reader, device, summary),
      .dome_unknowns = summary.dome_unknowns,
      .route = {summary.route.begin(), std::ranges::find(summary.route, '\0')}};
  analysis.frame.noise = summary.noise;
  rebalance(analysis, summary.sensor);
  return std::make_unique<unclip_analysis>(
      unclip_analysis{shared, frame, summary.clip_threshold, read_gains(reader, device, summary), std::move(analysis)});
}

}  // namespace

unclip_status unclip_analysis_save(const unclip_analysis* analysis, uint64_t key, void* bytes, size_t* size) {
  return guarded([&] {
    const unclip_analysis& handle = required(analysis, "analysis");
    const std::scoped_lock turn(handle.shared->turn);
    const std::size_t needed = write_analysis(handle, key, nullptr),
                      room = std::exchange(required(size, "size"), needed);
    if (bytes == nullptr) return;
    require(room >= needed, "size is less than the " + std::to_string(needed) + " bytes that the analysis takes");
    auto* const target = static_cast<char*>(bytes);
    write_analysis(handle, key, target);
    const Checksum checksum = checksum_of(std::span(target, needed).subspan(sizeof checksum));
    std::memcpy(target, &checksum, sizeof checksum);
  });
}

unclip_status unclip_analysis_load(unclip_device* device, uint64_t key, const void* bytes, size_t size,
                                   unclip_analysis** analysis) {
  return guarded([&] {
    required(analysis, "analysis") = nullptr;
    const std::shared_ptr<SharedDevice> shared = required(device, "device").shared;
    require(bytes != nullptr || size == 0, "bytes is NULL");
    Reader reader({static_cast<const char*>(bytes), size});
    check_stamp(reader, key);
    const std::scoped_lock turn(shared->turn);
    *analysis = read_analysis(reader, shared).release();
  });
}
