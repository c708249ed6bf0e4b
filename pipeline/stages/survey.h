#pragma once

#include "pipeline/mosaic.h"

namespace unclip::pipeline {

/// Counts the histograms of kernels/pipeline/survey.h on a sample of the frame's tiles.
Survey survey_sensor(Device& device, const DeviceMosaic& mosaic);

/// The standard deviation of a reading at the clip level, over that level; 0 when the survey saw too little.
float noise_of(const Survey& survey);

/// Where in a histogram half of its counts are passed, in bins.
float median_bin(const int (&histogram)[survey_bins]);
int total_count(const int (&histogram)[survey_bins]);

}  // namespace unclip::pipeline
