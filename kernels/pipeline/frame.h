// What the host tells the kernels about a frame. Read by both C++ and OpenCL C.
#pragma once

// All in photosites.
enum {
  tile_size = 32,    // the later stages visit only the tiles that they need
  chroma_pitch = 8,  // between the nodes of the colour field
  dome_pitch = 4,    // between the nodes of the dome
  scan_width = 256,  // of the strips in which the first pass reads the frame
  filter_period = 6  // of X-Trans, and a multiple of Bayer's
};

// The table of the filter array holds photosites' colours: enough for a strip or a window at any phase.
enum { filter_row = scan_width + 16, filter_rows = 2 * tile_size };

typedef struct {
  float red, green, blue;
} Rgb;

typedef struct {
  int x, y;  // of its first photosite on the sensor
  int width, height;
  int stride;   // floats from one row of the mosaic to the next
  Rgb clip;     // in the mosaic's units
  Rgb gain;     // balances the colours, and puts the lowest clip level at 1
  float noise;  // the standard deviation of a reading at the clip level, over that level
  int period;   // of the filter array: 2 or 6
  Rgb white;    // the logarithms of grey after `gain`: 0 until a host changes the white balance
} Frame;

// Its first photosite.
typedef struct {
  int x, y;
} Tile;

typedef struct {
  int x, y, width, height;
} Area;

// The part of `whole` that lies in an area, in the coordinates of `whole`. It may have no width or height.
FUNCTION Area part_within(Area whole, Area area) {
  const int x = max(area.x - whole.x, 0), y = max(area.y - whole.y, 0);
  const Area part = {x, y, min(area.x + area.width - whole.x, whole.width) - x,
                     min(area.y + area.height - whole.y, whole.height) - y};
  return part;
}

FUNCTION Area overlap(Tile tile, Area area) {
  const Area whole = {tile.x, tile.y, tile_size, tile_size};
  return part_within(whole, area);
}

// The part of the frame that an output holds.
typedef struct {
  Area area;
  int stride;    // floats from one row of the output to the next
  int channels;  // floats for each pixel
} Rendering;

FUNCTION Offset output_offset(Rendering rendering, int x, int y) {
  return (Offset)(y - rendering.area.y) * rendering.stride + (x - rendering.area.x) * rendering.channels;
}

// A grid of gains that is stretched over the frame, corner to corner.
typedef struct {
  int width, height, channels;
  float across, down;  // steps of the grid for each photosite
} GainGrid;

// What may change from one rendering of an analysis to the next.
typedef struct {
  float ceiling;      // that rebuilt values stay under, in the mosaic's units
  float strength;     // of the dome: 0 is flat, 1 as it was solved
  float flat_colour;  // from 0, the rebuilt colour, to 1, neutral
  float grain;        // 1 matches the sensor's noise
} Look;
