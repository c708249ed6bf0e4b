// A sensor's response near saturation. Read by both C++ and OpenCL C.
#pragma once

// Readings are cut into bands of equal width: some below the knee, where every sensor is linear, and the rest up to the
// clip level.
enum { linear_bands = 8, bent_bands = 8, survey_bands = linear_bands + bent_bands };
CONSTANT float rolloff_knee = 0.8F;    // of the clip level
CONSTANT float rolloff_band = 0.025F;  // likewise

typedef struct {
  Rgb clip;                      // as the sensor reads it
  float slopes[bent_bands + 1];  // of the reading against the light, at the edges of the bands
} Response;

// What a linear sensor would have read. Within a band the slope's square is linear in the reading, as for a parabola.
// Readings below the knee keep their bits.
FUNCTION float straightened(Response response, float reading, float clip) {
  float lift = 0;
  UNROLLED for (int band = 0; band < bent_bands; ++band) {
    const float past = (reading / clip - rolloff_knee) / rolloff_band - (float)band;
    const float share = past > 0 ? (past < 1 ? past : 1) : 0, first = response.slopes[band],
                last = response.slopes[band + 1];
    lift += share * (2 / (first + sqrt(first * first + (last * last - first * first) * share)) - 1);
  }
  return lift > 0 ? reading + lift * (clip * rolloff_band) : reading;
}
