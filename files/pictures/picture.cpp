#include "files/pictures/picture.h"

#include <dlfcn.h>

#include <stdexcept>

#include "files/names.h"
#include "files/pending_file.h"
#include "files/pictures/picture_module.h"

namespace unclip {
namespace {

template <class Function>
Function* entry(const char* name) {
  void* module = dlopen(UNCLIP_PICTURE_MODULE, RTLD_LAZY);  // never closed: OpenImageIO keeps threads running
  void* address = module != nullptr ? dlsym(module, name) : nullptr;
  if (address == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<Function*>(address);
}

void write_pixels(const std::filesystem::path& path, const PixelsView& pixels, const PictureLabel& label) {
  PendingFile file(path);
  try {
    entry<decltype(unclip_write_picture)>("unclip_write_picture")(file.temporary(), lower_suffix(path).substr(1),
                                                                  pixels, label);
  } catch (const std::runtime_error& error) {
    file.fail(error.what());
  }
  file.commit();
}

}  // namespace

void write_picture(const std::filesystem::path& path, const Picture& picture, const PictureLabel& label) {
  write_pixels(path, {picture.values().data(), picture.width(), picture.height(), false}, label);
}

void write_picture(const std::filesystem::path& path, const Light& light, const PictureLabel& label) {
  write_pixels(path, {light.values().data(), light.width(), light.height(), true}, label);
}

LinearPicture read_picture(const std::filesystem::path& path, const std::function<void(int, int)>& admit) {
  LinearPicture picture;
  entry<decltype(unclip_read_picture)>("unclip_read_picture")(path, lower_suffix(path).substr(1), admit, picture);
  if (!picture.label.chromaticities) picture.label.chromaticities = chromaticities_of(picture.label.icc_profile);
  return picture;
}

}  // namespace unclip
