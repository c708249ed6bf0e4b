#pragma once

#include "plugin/api/view.h"

namespace unclip {

/// With the filter array as it lies over `frame`. Throws std::invalid_argument.
Sensor read_sensor(const unclip_sensor* sensor, const View& frame);

}  // namespace unclip
