// tone.h, for C++.
#pragma once

#include "kernels/dialect.h"

namespace unclip::files::finishing {
using namespace dialect;
#include "kernels/finish/tone.h"
}  // namespace unclip::files::finishing
