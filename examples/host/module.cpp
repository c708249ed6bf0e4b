#include "examples/host/module.h"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace host {
namespace {

// It stays loaded until the process ends, as its threads do.
const highlights_module* load_module() {
  const char* const chosen = std::getenv("UNCLIP_MODULE");
  void* const library = dlopen(chosen != nullptr ? chosen : BUILT_MODULE, RTLD_NOW);
  void* const entry = library != nullptr ? dlsym(library, HIGHLIGHTS_ENTRY) : nullptr;
  if (entry == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<highlights_entry>(entry)();
}

}  // namespace

const highlights_module& highlights() {
  static const highlights_module* const loaded = load_module();
  return *loaded;
}

void check(unclip_status status) {
  if (status != UNCLIP_OK) throw std::runtime_error(highlights().error_message());
}

Piece new_piece(const highlights_resources& resources) {
  Piece piece(highlights().init_pipe(&resources), highlights().cleanup_pipe);
  if (!piece) throw std::bad_alloc();
  return piece;
}

bool holds(bool condition, const char* claim) {
  std::printf("%s: %s\n", condition ? "ok" : "WRONG", claim);
  return condition;
}

}  // namespace host
