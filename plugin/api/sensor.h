#pragma once

#include "plugin/api/view.h"

namespace unclip::plugin {

/// With the filter array as it lies over `frame`. Throws std::invalid_argument.
pipeline::Sensor read_sensor(const unclip_sensor* sensor, const View& frame);

}  // namespace unclip::plugin
