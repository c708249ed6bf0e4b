// The one pass over the whole frame. A cell is the photosites of a dome node.

enum { scan_cells = scan_width / dome_pitch, count_bits = 10, count_mask = (1 << count_bits) - 1 };

// Above the three counts.
enum { nan_bit = 1 << 3 * count_bits };

FUNCTION int count_of(int counts, int colour) { return counts >> colour * count_bits & count_mask; }

FUNCTION int count_reading(int counts, Frame frame, float reading, int colour) {
  const int one = colour == 0 ? 1 : colour == 1 ? 1 << count_bits : 1 << 2 * count_bits;
  return (counts + (reading >= channel(frame.clip, colour) ? one : 0)) | (reading != reading ? nan_bit : 0);
}

// Sets a bit of `touched` for each cell with a clipped photosite, and of `cores` where it has one of every colour. Adds
// each colour's clipped photosites to the row's three `totals`, and lowers `negated_nan_row` to minus one more than a
// row of cells that holds NaN. One group takes a strip of one row of cells.
KERNEL void mark_clipped(Group group, Frame frame, int channels, GLOBAL const float* mosaic, GLOBAL const int* filter,
                         int words_per_row, GLOBAL uint* touched, GLOBAL uint* cores, GLOBAL int* totals,
                         GLOBAL int* negated_nan_row) {
  SHARED int columns[scan_width], cells[scan_cells];
  const int strips = (frame.width + scan_width - 1) / scan_width;
  const int strip = group_index(group) % strips, cell_row = group_index(group) / strips;
  const int left = strip * scan_width, top = cell_row * dome_pitch;

  FOR_LANES (x, scan_width) columns[x] = 0;
  for (int y = top; y < min(top + dome_pitch, frame.height); ++y) {
    GLOBAL const float* readings = mosaic + (Offset)y * frame.stride + left * channels;
    GLOBAL const int* colours = colours_from(filter, left, y);
    const int width = min((int)scan_width, frame.width - left);
    FOR_LANES (x, channels == 1 ? width : 0) columns[x] = count_reading(columns[x], frame, readings[x], colours[x]);
    FOR_LANES (x, channels == 1 ? 0 : width) {
      UNROLLED for (int colour = 0; colour < 3; ++colour) columns[x] =
          count_reading(columns[x], frame, readings[x * channels + colour], colour);
    }
  }
  SYNC();
  int marks = 0;
  FOR_LANES (cell, scan_cells) {
    int counts = 0;
    UNROLLED for (int x = 0; x < dome_pitch; ++x) {
      counts += columns[cell * dome_pitch + x] & ~nan_bit;
      marks |= columns[cell * dome_pitch + x];
    }
    cells[cell] = counts;
  }
  if (marks & nan_bit) atomic_min(negated_nan_row, -1 - cell_row);
  SYNC();
  FOR_LANES (word, min(scan_cells / 32, words_per_row - strip * scan_cells / 32)) {
    uint some = 0, every = 0;
    int sum = 0;
    for (int bit = 0; bit < 32; ++bit) {
      const int counts = cells[word * 32 + bit];
      some |= (uint)(counts != 0) << bit;
      every |= (uint)(min(min(count_of(counts, 0), count_of(counts, 1)), count_of(counts, 2)) != 0) << bit;
      sum += counts;
    }
    const int at = cell_row * words_per_row + strip * scan_cells / 32 + word;
    touched[at] = some;
    cores[at] = every;
    for (int colour = 0; sum != 0 && colour < 3; ++colour)
      atomic_add(totals + cell_row * 3 + colour, count_of(sum, colour));
  }
}

// Keeps one channel of each pixel. One group takes a row.
KERNEL void sample_rows(Group group, Frame frame, int channels, GLOBAL const float* pixels, GLOBAL const int* filter,
                        GLOBAL float* mosaic) {
  const Offset y = group_index(group);
  GLOBAL const int* colours = colours_from(filter, 0, (int)y);
  FOR_LANES (x, frame.width)
    mosaic[y * frame.width + x] = pixels[y * frame.stride + x * channels + colours[x % filter_period]];
}

// `black` is a pattern that repeats, of `black_width` values in each row. One group takes a row.
KERNEL void subtract_black(Group group, int width, GLOBAL const ushort* counts, int black_width, int black_height,
                           GLOBAL const float* black, GLOBAL float* readings) {
  const Offset y = group_index(group);
  GLOBAL const float* levels = black + y % black_height * black_width;
  FOR_LANES (x, width) readings[y * width + x] = (float)counts[y * width + x] - levels[x % black_width];
}
