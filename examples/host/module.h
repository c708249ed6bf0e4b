// How both example hosts reach the highlights module. Neither links it, nor libunclip.
#pragma once

#include <memory>

#include "plugin/darktable/highlights_module.h"

namespace host {

/// Loads the module on the first call: the file that UNCLIP_MODULE names in the environment, or else the one that was
/// built with this host. Throws std::runtime_error when it cannot.
const highlights_module& highlights();

/// Throws the module's message after a failure.
void check(unclip_status status);

using Piece = std::unique_ptr<highlights_piece, void (*)(highlights_piece*)>;
Piece new_piece(const highlights_resources& resources = {});

/// Prints one of the things that a host checks of its own pictures, and passes the verdict on.
bool holds(bool condition, const char* claim);

}  // namespace host
