#include "files/home.h"

#include <dlfcn.h>

#include <filesystem>

namespace {

std::string own_folder() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&own_folder), &library);
  return std::filesystem::absolute(library.dli_fname).parent_path();
}

const std::string home = own_folder();  // before the program can change its working folder

}  // namespace

const char* unclip_home() { return home.c_str(); }
