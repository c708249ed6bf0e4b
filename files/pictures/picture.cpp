#include "files/pictures/picture.h"

#include <dlfcn.h>

#include <stdexcept>

#include "files/home.h"
#include "files/names.h"
#include "files/pending_file.h"
#include "files/pictures/jpeg.h"
#include "files/pictures/picture_module.h"
#include "files/pictures/png.h"

namespace unclip::files {
namespace {

template <class Function>
Function* entry(const char* name) {
  const std::filesystem::path path = std::filesystem::path(unclip_home()) / UNCLIP_PICTURE_MODULE;
  void* module = dlopen(path.c_str(), RTLD_LAZY);  // never closed, since other threads may be in it
  void* address = module != nullptr ? dlsym(module, name) : nullptr;
  if (address == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<Function*>(address);
}

}  // namespace

void write_picture(const Destination& destination, const Picture& picture, const PictureLabel& label,
                   const Picture& gain_map) {
  write_whole(destination, [&](std::ostream& stream) {
    lower_suffix(destination.path) == ".png" ? write_png(stream, picture, label)
                                             : write_jpeg(stream, picture, gain_map, label);
  });
}

void write_picture(const Destination& destination, const Light& light, const PictureLabel& label) {
  PendingFile file(destination);
  try {
    entry<decltype(unclip_write_picture)>("unclip_write_picture")(
        file.temporary(), lower_suffix(destination.path).substr(1),
        {light.values().data(), light.width(), light.height()}, label);
  } catch (const std::runtime_error& error) {
    file.fail(error.what());
  }
  file.commit();
}

Tags read_picture_identity(const std::filesystem::path& path) {
  std::map<int, std::string> texts;
  entry<decltype(unclip_read_identity)>("unclip_read_identity")(path, lower_suffix(path).substr(1), texts);
  Tags tags;
  for (const auto& [number, text] : texts) tags[number] = Tag::of_text(text);
  return tags;
}

void load_picture_formats() { entry<decltype(unclip_read_identity)>("unclip_read_identity"); }

LinearPicture read_picture(const std::filesystem::path& path, const std::function<void(int, int)>& admit) {
  LinearPicture picture;
  const auto allocate = [&](int width, int height) {
    admit(width, height);
    picture.values = Plane<float>::uninitialised(3 * width, height);
    return picture.values.values().data();
  };
  entry<decltype(unclip_read_picture)>("unclip_read_picture")(path, lower_suffix(path).substr(1), allocate, picture);
  if (!picture.label.chromaticities) picture.label.chromaticities = chromaticities_of(picture.label.icc_profile);
  return picture;
}

}  // namespace unclip::files
