#pragma once

#include <nanobind/nanobind.h>

namespace unclip::python {

/// Adds the calls of the C interface, on NumPy's arrays.
void bind_arrays(nanobind::module_& module);

}  // namespace unclip::python
