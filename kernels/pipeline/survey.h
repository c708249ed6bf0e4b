// What a sample of the frame's tiles says about the sensor and the scene. Read by both C++ and OpenCL C.
#pragma once

enum { survey_bins = 48, bins_per_response = 24, bins_per_noise_fold = 6, bins_per_relief_fold = 8 };
CONSTANT float faintest_noise = 1e-4F;   // of the clip level, at the first bin
CONSTANT float faintest_relief = 1e-3F;  // likewise, of the reading

// The palette gives the tint that this frame's light has at each warmth from -2 to 2.
enum { palette_size = 65, palette_steps_per_warmth = 16 };
CONSTANT float palette_unit = 4096;    // the integer weight of a full, flat patch
CONSTANT float palette_tint_unit = 8;  // of the integer sums of weight times tint

FUNCTION float palette_position(float warmth) {
  const float position = (warmth + 2) * (float)palette_steps_per_warmth, last = (float)(palette_size - 1);
  return position > 0 ? (position < last ? position : last) : 0;
}

// Histograms and sums. They are integers, so that the order of the additions does not matter.
typedef struct {
  int responses[3][survey_bands][survey_bins];     // of a colour's change over the emptiest colour's, in each band
  int noise[survey_bins];                          // of the logarithm of the noise
  int relief[survey_bins];                         // of the logarithm of the change between nearly saturated patches
  int weights[palette_size], tints[palette_size];  // of the patches that may show the light
  int all_weights;                                 // of all unclipped patches
  int patches;
  int cores;  // patches in which every colour clips
} Survey;
