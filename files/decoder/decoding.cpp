#include "files/decoder/decoding.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "files/decoder/refusals.h"

namespace unclip::files {
namespace {

std::string_view map_file(const char* path) {
  const std::size_t size = std::filesystem::file_size(path);
  const int file = open(path, O_RDONLY);
  void* const bytes = file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (bytes == MAP_FAILED) throw std::runtime_error(std::strerror(errno));
  close(file);
  return {static_cast<const char*>(bytes), size};
}

/// Whether `work` prints to standard error, which is libjpeg's only way to tell of damaged data.
bool complains(const std::function<void()>& work) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error(std::strerror(errno));
  for (const int end : ends) fcntl(end, F_SETFL, O_NONBLOCK);
  dup2(ends[1], STDERR_FILENO);
  work();
  char letter = 0;
  return read(ends[0], &letter, 1) == 1;
}

/// `source` has `stride` values for each pixel, of which the first three are the colours.
template <class Value>
void visit_pixels(const Value* source, int stride, std::size_t row_bytes, const Rectangle& area,
                  const std::function<void(std::span<const std::byte>)>& visit) {
  std::vector<Value> packed(3 * area.width);
  for (int y = area.y; y < area.y + area.height; ++y) {
    const Value* row = source + y * (row_bytes / sizeof(Value)) + area.x * stride;
    for (int x = 0; x < area.width; ++x) std::copy_n(row + x * stride, 3, &packed[3 * x]);
    visit(std::as_bytes(std::span(packed)));
  }
}

template <class Value>
void visit_values(const Decoding& decoding, const Value* mosaic, const Value (*three)[3], const Value (*four)[4],
                  const std::function<void(std::span<const std::byte>)>& visit) {
  const Size size = decoding.size();
  const std::size_t row_bytes = decoding.data().sizes.raw_pitch;
  if (size.channels == 1 && mosaic != nullptr) {
    const std::size_t rows = row_bytes == size.width * sizeof(Value) ? size.height : 1;  // that adjoin one another
    for (std::size_t y = 0; y < size.height; y += rows)
      visit(std::as_bytes(std::span(mosaic + y * (row_bytes / sizeof(Value)), rows * size.width)));
  } else if (size.channels == 3 && (three != nullptr || four != nullptr)) {
    visit_pixels(three != nullptr ? *three : *four, three != nullptr ? 3 : 4, row_bytes, decoding.visible_area(),
                 visit);
  }
}

}  // namespace

/// Lets a listener hear of each jump within the file, before it happens.
class Decoding::Stream : public LibRaw_buffer_datastream {
 public:
  explicit Stream(std::string_view bytes) : LibRaw_buffer_datastream(bytes.data(), bytes.size()) {}

  int seek(INT64 offset, int whence) override {
    if (listener) listener();
    // LibRaw's parser of CRW files reckons a step back in size_t, which with 32 bits comes out as a long step forward.
    return LibRaw_buffer_datastream::seek(whence == SEEK_CUR ? static_cast<std::ptrdiff_t>(offset) : offset, whence);
  }

  std::function<void()> listener;
};

Decoding::Decoding(const char* path)
    : file_(map_file(path)),
      stream_(std::make_unique<Stream>(file_)),
      libraw_(std::make_unique<LibRaw>()),
      tags_(*libraw_) {
  libraw_->set_dataerror_handler([](void*, const char*, INT64) {}, nullptr);  // the errors are counted all the same
  libraw_raw_unpack_params_t& settings = libraw_->imgdata.rawparams;
  settings.options &= ~LIBRAW_RAWOPTIONS_CONVERTFLOAT_TO_INT;
  settings.max_raw_memory_mb = std::uint64_t{most_pixels} * 4 * sizeof(float) >> 20;

  const int status = libraw_->open_datastream(stream_.get());
  refuse_by_tags(tags_);  // LibRaw would call many of those files unknown
  refuse_by_status(status);
  refuse_by_kind(*this);
}

Decoding::~Decoding() = default;

void Decoding::unpack() {
  const Size announced = size();
  // LibRaw jumps to the image data just after it has allocated the mosaic.
  stream_->listener = [&, is_marked = false]() mutable {
    const libraw_rawdata_t& values = data().rawdata;
    if (!is_marked && values.raw_image != nullptr && values.raw_image == values.raw_alloc) {
      std::fill_n(values.raw_image, announced.pixels(), unwritten);
    }
    if (std::exchange(is_marked, true)) stops_.push_back(stream_->tell());
  };
  const bool has_complained = complains([&] { refuse_by_status(libraw_->unpack()); });
  stream_->listener = {};
  stops_.push_back(stream_->tell());
  std::ranges::sort(stops_);
  if (has_complained || libraw_->error_count() > 0) throw std::runtime_error("the image data are damaged");

  std::size_t bytes = 0;
  for_each_run([&](std::span<const std::byte> run) { bytes += run.size(); });
  if (bytes != announced.values() * (announced.has_floats ? sizeof(float) : sizeof(std::uint16_t)))
    throw std::runtime_error("the image data are not of the kind that the header names");
}

// Phase One's files have a black level for each row and column, and tables of gains and defects.
void Decoding::correct() {
  if (!uses("phase_one_load_raw") && !uses("phase_one_load_raw_c") && !uses("phase_one_load_raw_s")) return;
  ushort* const counts = data().rawdata.raw_image;
  refuse_by_status(libraw_->phase_one_subtract_black(counts, counts));
  refuse_by_status(libraw_->phase_one_correct());
}

Size Decoding::size() const {
  const bool has_floats = libraw_->is_floating_point() != 0;
  if (data().idata.filters != 0) return {data().sizes.raw_width, data().sizes.raw_height, 1, has_floats};
  const Rectangle area = visible_area();
  return {static_cast<std::size_t>(area.width), static_cast<std::size_t>(area.height), 3, has_floats};
}

Rectangle Decoding::visible_area() const {
  const libraw_image_sizes_t& sizes = data().sizes;
  return {sizes.left_margin, sizes.top_margin, std::min<int>(sizes.width, sizes.raw_width - sizes.left_margin),
          std::min<int>(sizes.height, sizes.raw_height - sizes.top_margin)};
}

void Decoding::for_each_run(const std::function<void(std::span<const std::byte>)>& visit) const {
  const libraw_rawdata_t& values = data().rawdata;
  visit_values(*this, values.raw_image, values.color3_image, values.color4_image, visit);
  visit_values(*this, values.float_image, values.float3_image, values.float4_image, visit);
}

bool Decoding::uses(std::string_view function) const {
  return libraw_->unpack_function_name() == std::string(function) + "()";
}

const Tags& Decoding::raw_directory() const {
  const unsigned first_frame = libraw_->get_internal_data_pointer()->unpacker_data.dng_frames[0];
  return tags_.image(static_cast<int>(first_frame >> 8 & 0xFF));
}

}  // namespace unclip::files
