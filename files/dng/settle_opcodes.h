#pragma once

#include "files/raw/raw.h"

namespace unclip::files {

/// Applies the opcodes that must come before the reconstruction, and takes them off the lists in `raw.metadata`: those
/// that mend bad photosites, and those that bend or shift the values, which makes floats of them. The rest stay for an
/// editor, and are described in `raw.opcodes`. `has_lossy_curve` says that LibRaw has applied MapPolynomial already.
void settle_opcodes(Raw& raw, bool has_lossy_curve);

}  // namespace unclip::files
