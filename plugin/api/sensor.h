// A host's sensor, as the pipeline sees it from a frame's first photosite. Both throw std::invalid_argument.
#pragma once

#include "plugin/api/view.h"

namespace unclip::plugin {

/// `threshold` scales the clip levels, unless it is 0.
pipeline::Sensor read_sensor(const unclip_sensor* sensor, const View& frame, float threshold);

/// For a host that does not know its clip levels yet.
pipeline::Sensor read_sensor_but_levels(const unclip_sensor* sensor, pipeline::Area frame, int channels);

}  // namespace unclip::plugin
