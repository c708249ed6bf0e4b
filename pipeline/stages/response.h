#pragma once

#include <optional>

#include "pipeline/mosaic.h"

namespace unclip::pipeline {

/// The sensor's roll-off, if the survey shows one beyond doubt.
std::optional<Response> find_rolloff(const Survey& survey, Rgb clip);

/// The light at which the sensor clips, over its reading there.
float rolloff_gain(const Response& response);

/// Gives `frame` the clip levels of a linear sensor.
void straighten(const Response& response, Frame& frame);

/// Makes `mosaic` the frame that a linear sensor would have recorded.
void straighten(Device& device, const Response& response, DeviceMosaic& mosaic);

/// Likewise in place, for a plane that begins at (x, y) of the frame.
void straighten(Device& device, const Response& response, const Buffer<int>& filter, int x, int y, DevicePlane& plane);

}  // namespace unclip::pipeline
