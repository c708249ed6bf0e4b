#include "files/pictures/picture_module.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <OpenImageIO/tiffutils.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <mutex>
#include <stdexcept>

namespace unclip::files {
namespace {

constexpr OIIO::TypeDesc chromaticities_type(OIIO::TypeDesc::FLOAT, 8);

/// Held until a file is open. OpenImageIO 2.4 corrupts the heap when two threads open their first files at once.
std::mutex opening;

[[noreturn]] void fail(std::string cause) {
  std::ranges::replace(cause, '\n', ' ');
  throw std::runtime_error(cause);
}

/// Keeps the cause of the first write that fails.
class WatchedFile : public OIIO::Filesystem::IOProxy {
 public:
  explicit WatchedFile(const std::filesystem::path& path)
      : IOProxy(path.string(), Write), file_(path, std::ios::binary) {
    require_whole();
  }

  const char* proxytype() const override { return "watched"; }
  std::size_t size() const override { return size_; }

  std::size_t write(const void* bytes, std::size_t count) override {
    if (cause_ == 0 && !file_.seekp(m_pos).write(static_cast<const char*>(bytes), static_cast<std::streamsize>(count)))
      cause_ = errno;
    size_ = std::max<std::size_t>(size_, m_pos += static_cast<std::int64_t>(count));
    return count;
  }

  void require_whole() {
    if (!file_.flush()) fail(std::strerror(cause_ != 0 ? cause_ : errno));
  }

 private:
  std::ofstream file_;
  std::size_t size_ = 0;
  int cause_ = 0;
};

bool has_last_row(const std::filesystem::path& tiff, const OIIO::ImageSpec& expected) {
  const std::scoped_lock lock(opening);
  const auto input = OIIO::ImageInput::create("tif");
  OIIO::ImageSpec found;
  std::vector<float> row(3 * expected.width);
  return input->open(tiff.string(), found) && found.width == expected.width && found.nchannels == 3 &&
         input->read_scanline(expected.height - 1, 0, OIIO::TypeFloat, row.data());
}

OIIO::ImageSpec describe(const PixelsView& pixels, const PictureLabel& label, const std::string& format) {
  OIIO::ImageSpec spec(pixels.width, pixels.height, 3, OIIO::TypeFloat);
  if (!label.exif.empty()) OIIO::decode_exif(OIIO::string_view(label.exif), spec);
  if (!label.xmp.empty()) OIIO::decode_xmp(OIIO::string_view(label.xmp), spec);
  spec.attribute("PixelAspectRatio", label.pixel_aspect);
  spec.attribute("compression", "zip:3");
  if (format == "exr") {
    if (label.chromaticities) spec.attribute("chromaticities", chromaticities_type, label.chromaticities->data());
  } else if (!label.icc_profile.empty()) {
    spec.attribute("ICCProfile", OIIO::TypeDesc(OIIO::TypeDesc::UINT8, static_cast<int>(label.icc_profile.size())),
                   label.icc_profile.data());
  }
  return spec;
}

}  // namespace

void unclip_write_picture(const std::filesystem::path& path, const std::string& format, const PixelsView& pixels,
                          const PictureLabel& label) {
  WatchedFile watched(path);
  const bool is_tiff = format.starts_with("tif");  // whose writer, given a proxy, loses the picture to its EXIF
  std::unique_lock lock(opening);
  const auto output = OIIO::ImageOutput::create(format, is_tiff ? nullptr : &watched);
  if (!output) fail(OIIO::geterror());
  const OIIO::ImageSpec spec = describe(pixels, label, format);
  errno = 0;
  const bool is_open = output->open(path.string(), spec);
  lock.unlock();
  const bool went_through = is_open && output->write_image(spec.format, pixels.data) && output->close();
  const std::string complaint = output->geterror();
  watched.require_whole();
  if (!went_through) fail(is_tiff && errno != 0 ? std::strerror(errno) : complaint);
  if (is_tiff && !has_last_row(path, spec)) fail("it does not read back whole");
}

void unclip_read_identity(const std::filesystem::path& path, const std::string& format,
                          std::map<int, std::string>& texts) {
  const std::scoped_lock lock(opening);
  const auto input = OIIO::ImageInput::create(format);
  OIIO::ImageSpec spec;
  if (!input->open(path.string(), spec)) {
    input->geterror();  // or OpenImageIO would print it
    return;
  }
  for (const auto& [number, name] :
       {std::pair{tag::software, "Software"}, {tag::model, "Model"}, {tag::date_taken, "Exif:DateTimeOriginal"}})
    texts[number] = spec.get_string_attribute(name);
}

void unclip_read_picture(const std::filesystem::path& path, const std::string& format,
                         const std::function<float*(int, int)>& allocate, LinearPicture& picture) {
  std::unique_lock lock(opening);
  const auto input = OIIO::ImageInput::create(format);
  OIIO::ImageSpec spec;
  if (!input->open(path.string(), spec)) fail("damaged, or not what its suffix says: " + input->geterror());
  lock.unlock();
  if (!spec.format.is_floating_point())
    fail("it holds whole numbers, which are seldom linear; only floating-point TIFF is read");
  if (spec.nchannels < 3 || spec.deep || spec.depth > 1) fail("it is not a flat picture in red, green and blue");
  if (!input->read_image(0, 0, 0, 3, OIIO::TypeFloat, allocate(spec.width, spec.height)))
    fail("the image data are damaged: " + input->geterror());
  Chromaticities chromaticities;
  if (spec.getattribute("chromaticities", chromaticities_type, chromaticities.data()))
    picture.label.chromaticities = chromaticities;
  if (const OIIO::ParamValue* profile = spec.find_attribute("ICCProfile")) {
    picture.label.icc_profile.assign(static_cast<const char*>(profile->data()), profile->datasize());
  }
  picture.orientation = std::clamp(spec.get_int_attribute("Orientation", 1), 1, 8);
  picture.has_more = spec.nchannels > 3 || input->seek_subimage(1, 0);
}

}  // namespace unclip::files
