// The format "unclip": a raw file, developed with its highlights rebuilt. docs/embedding.md lists its settings.
#include <OpenImageIO/imageio.h>
#include <OpenImageIO/tiffutils.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "batch/photograph/library.h"
#include "files/develop/develop.h"
#include "files/develop/write_developed.h"
#include "files/raw/photograph.h"
#include "files/raw/read_raw.h"

namespace unclip {
namespace {

/// "photo.cr2.unclip" names the file "photo.cr2", for programs that choose a reader by the suffix alone.
std::filesystem::path file_named(std::filesystem::path name) {
  return name.extension() == ".unclip" && !exists(name) ? name.replace_extension() : name;
}

const files::ColourSpace& colour_space_of(const OIIO::ImageSpec& config) {
  const std::string name = config.get_string_attribute("unclip:colorspace", "srgb");
  const auto* const space = std::ranges::find(files::colour_spaces, name, &files::ColourSpace::name);
  if (space == files::colour_spaces.end()) throw std::invalid_argument("unknown unclip:colorspace " + name);
  return *space;
}

batch::Settings settings_of(const OIIO::ImageSpec& config) {
  return {.clip_threshold = config.get_float_attribute("unclip:clip_threshold", 1),
          .strength = config.get_float_attribute("unclip:strength", 1),
          .flat_colour = config.get_float_attribute("unclip:flat_colour", 0),
          .grain = config.get_float_attribute("unclip:grain", 0)};
}

OIIO::ImageSpec spec_of(const files::Raw& raw, const files::ColourSpace& space) {
  OIIO::ImageSpec spec(raw.crop.width, raw.crop.height, 3, OIIO::TypeFloat);
  if (raw.camera.orientation > 4) spec = {spec.height, spec.width, 3, OIIO::TypeFloat};
  const files::PictureLabel label = files::label_of(raw);
  OIIO::decode_exif(OIIO::string_view(label.exif), spec);
  spec.attribute("PixelAspectRatio", label.pixel_aspect);
  spec.attribute("oiio:ColorSpace", "linear");
  spec.attribute("chromaticities", OIIO::TypeDesc(OIIO::TypeDesc::FLOAT, 8), space.chromaticities.data());
  return spec;
}

class Reader final : public OIIO::ImageInput {
 public:
  const char* format_name() const override { return "unclip"; }

  int supports(OIIO::string_view feature) const override { return feature == "exif"; }

  /// Keeps this reader out of the search for one that can open a file of unknown kind.
  bool valid_file(const std::string& name) const override {
    return std::filesystem::path(name).extension() == ".unclip";
  }

  bool open(const std::string& name, OIIO::ImageSpec& spec) override { return open(name, spec, {}); }

  bool open(const std::string& name, OIIO::ImageSpec& spec, const OIIO::ImageSpec& config) override {
    close();
    name_ = name;
    config_ = config;
    return attempt([&] {
      raw_ = files::read_raw(file_named(name));
      spec = m_spec = spec_of(raw_, colour_space_of(config));
    });
  }

  bool close() override {
    raw_ = {};
    light_ = {};
    return true;
  }

  /// The work waits until here, since programs open a file several times before they read it.
  bool read_native_scanline(int subimage, int miplevel, int y, int /*z*/, void* data) override {
    const std::scoped_lock turn(*this);
    return attempt([&] {
      if (subimage != 0 || miplevel != 0 || y < 0 || y >= m_spec.height || raw_.white == 0)
        throw std::out_of_range("no such row");
      if (light_.height() == 0) light_ = rebuild();
      std::ranges::copy(light_.row(y), static_cast<files::Rgb*>(data));
    });
  }

 private:
  bool attempt(const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const std::exception& cause) {
      errorf("%s: %s", name_, cause.what());
      return false;
    }
  }

  files::Light rebuild() const {
    const batch::Settings settings = settings_of(config_);
    const int thread_count = std::max(threads() > 0 ? threads() : OIIO::get_int_attribute("threads"), 1);
    const batch::library::Device device(config_.get_string_attribute("unclip:device", "cpu"), thread_count);

    const files::Photograph photograph(raw_, {}, thread_count);
    const files::Raw& raw = photograph.raw;
    files::Mosaic mosaic = files::subtract_black(raw, thread_count);
    batch::library::Analysis(device, photograph, mosaic, settings).render(mosaic, settings);
    return develop(raw, files::with_gains(raw, std::move(mosaic)), colour_space_of(config_), 0, thread_count);
  }

  std::string name_;
  OIIO::ImageSpec config_;
  files::Raw raw_;
  files::Light light_;
};

}  // namespace
}  // namespace unclip

extern "C" {
OIIO_EXPORT int unclip_imageio_version = OIIO_PLUGIN_VERSION;
OIIO_EXPORT const char* unclip_input_extensions[] = {"unclip", nullptr};
OIIO_EXPORT const char* unclip_imageio_library_version() { return nullptr; }
OIIO_EXPORT OIIO::ImageInput* unclip_input_imageio_create() { return new unclip::Reader; }
}
