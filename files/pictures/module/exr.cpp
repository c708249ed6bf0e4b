#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfIntAttribute.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <mutex>
#include <thread>

#include "files/pictures/module/exr_attributes.h"
#include "files/pictures/module/formats.h"

namespace unclip::files {
namespace {

using ChannelNames = std::array<std::string, 3>;

/// Keeps the cause of the first write that fails. OpenEXR's last writes are in a destructor, which would hide it.
class WatchedFile : public Imf::OStream {
 public:
  explicit WatchedFile(const std::filesystem::path& path) : OStream(path.c_str()), file_(path, std::ios::binary) {
    require_whole();
  }

  void write(const char* bytes, int count) override {
    if (cause_ == 0 && !file_.seekp(static_cast<std::streamoff>(place_)).write(bytes, count)) cause_ = errno;
    place_ += count;
  }
  std::uint64_t tellp() override { return place_; }
  void seekp(std::uint64_t place) override { place_ = place; }

  void require_whole() {
    if (!file_.flush()) throw std::runtime_error(std::strerror(cause_ != 0 ? cause_ : errno));
  }

 private:
  std::ofstream file_;
  std::uint64_t place_ = 0;
  int cause_ = 0;
};

/// OpenEXR's pool has threads only while a file needs them, since a forked process would wait for them for ever.
class ExrThreads {
 public:
  ExrThreads() {
    const std::scoped_lock lock(guard_);
    if (users_++ > 0) return;
    hosts_count_ = Imf::globalThreadCount();
    if (hosts_count_ == 0) Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
  }
  ExrThreads(const ExrThreads&) = delete;
  ExrThreads& operator=(const ExrThreads&) = delete;
  ~ExrThreads() {
    const std::scoped_lock lock(guard_);
    if (--users_ == 0) Imf::setGlobalThreadCount(hosts_count_);
  }

 private:
  static inline std::mutex guard_;
  static inline int users_ = 0, hosts_count_ = 0;
};

Imf::FrameBuffer frame_of(const void* pixels, const ChannelNames& names, const Imath::Box2i& window) {
  Imf::FrameBuffer frame;
  for (int colour = 0; colour < 3; ++colour) {
    frame.insert(names[colour],
                 Imf::Slice::Make(Imf::FLOAT, static_cast<const float*>(pixels) + colour, window, 3 * sizeof(float)));
  }
  return frame;
}

/// Red, green and blue of the first layer that has them.
ChannelNames colour_channels(const Imf::Header& header) {
  if (header.hasType() && Imf::isDeepData(header.type())) throw refusal::not_flat_rgb();
  std::set<std::string> layers;
  header.channels().layers(layers);
  layers.insert("");
  for (const std::string& layer : layers) {
    for (ChannelNames names : {ChannelNames{"R", "G", "B"}, {"r", "g", "b"}, {"red", "green", "blue"}}) {
      for (std::string& name : names) name.insert(0, layer.empty() ? "" : layer + ".");
      const auto channel = [&](const std::string& name) { return header.channels().findChannel(name); };
      if (!std::ranges::all_of(names, channel)) continue;
      if (channel(names[0])->type == Imf::UINT) throw refusal::whole_numbers();
      return names;
    }
  }
  throw refusal::not_flat_rgb();
}

void read_first_part(Imf::MultiPartInputFile& file, const AllocatePixels& allocate, LinearPicture& picture) try {
  const Imf::Header& header = file.header(0);
  const ChannelNames names = colour_channels(header);
  const Imath::Box2i window = header.dataWindow();
  const float* pixels = allocate(window.size().x + 1, window.size().y + 1);
  Imf::InputPart part(file, 0);
  part.setFrameBuffer(frame_of(pixels, names, window));
  part.readPixels(window.min.y, window.max.y);

  if (Imf::hasChromaticities(header)) {
    const auto [red, green, blue, white] = Imf::chromaticities(header);
    picture.label.chromaticities = {red.x, red.y, green.x, green.y, blue.x, blue.y, white.x, white.y};
  }
  if (const auto* orientation = header.findTypedAttribute<Imf::IntAttribute>("Orientation"))
    picture.orientation = std::clamp(orientation->value(), 1, 8);
  int channels = 0;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) ++channels;
  picture.has_more = channels > 3 || file.parts() > 1;
} catch (const Iex::BaseExc& error) {
  throw refusal::damaged(error.what());
}

}  // namespace

void write_exr(const std::filesystem::path& path, const PixelsView& pixels, const PictureLabel& label) try {
  const ExrThreads threads;
  const ChannelNames names = {"R", "G", "B"};
  Imf::Header header(pixels.width, pixels.height);
  for (const std::string& name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
  header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 3;
  add_attributes(header, label);
  WatchedFile watched(path);
  {
    Imf::OutputFile file(watched, header);
    file.setFrameBuffer(frame_of(pixels.data, names, header.dataWindow()));
    file.writePixels(pixels.height);
  }
  watched.require_whole();
} catch (const Iex::BaseExc& error) {
  throw std::runtime_error(error.what());
}

void read_exr(const std::filesystem::path& path, const AllocatePixels& allocate, LinearPicture& picture) try {
  const ExrThreads threads;
  Imf::MultiPartInputFile file(path.c_str());
  read_first_part(file, allocate, picture);
} catch (const Iex::BaseExc& error) {
  throw refusal::unreadable(error.what());
}

Metadata read_exr_exif(const std::filesystem::path& path) try {
  return texts_of(Imf::MultiPartInputFile(path.c_str()).header(0));
} catch (const Iex::BaseExc&) {
  return {};
}

}  // namespace unclip::files
