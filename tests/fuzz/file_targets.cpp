#include "files/develop/develop.h"
#include "files/dng/write_dng.h"
#include "files/raw/photograph.h"
#include "files/raw/read_linear.h"
#include "files/raw/simulated_sensor.h"
#include "tests/files/opcode_lists.h"
#include "tests/files/scratch.h"
#include "tests/fuzz/targets.h"

namespace unclip::fuzz {

using namespace files;

namespace {

bool apply_opcodes(std::string_view bytes) try {
  Plane<float> values(36, 7, 1);
  for (const Opcode& opcode : split_opcodes(bytes)) {
    bad_photosites_of(opcode);
    for (const int channels : {1, 3}) {
      if (const auto correction = correction_of(opcode, values.width() / channels, values.height()))
        apply(*correction, values, channels, channels == 1 ? bayer_filter() : full_colour_filter());
    }
  }
  return true;
} catch (const std::runtime_error&) {
  return false;
}

std::vector<std::string> opcode_seeds() { return {gain_map_opcode({1, 2, 3, 4}, 2, 1).bytes, squaring_opcode().bytes}; }

/// Reads the file, finds its levels, and writes it and develops it.
bool copy_raw(std::string_view bytes) try {
  static const Scratch scratch;
  write_file(scratch / "in.dng", std::string(bytes));
  const auto admit_small = [](const Size& size) {
    if (size.values() > 100'000) throw std::runtime_error("too slow to fuzz");
  };
  const Raw raw = read_photograph(scratch / "in.dng", {}, admit_small).raw;
  write_dng(scratch / "out.dng", raw);
  return develop(raw, with_gains(raw, subtract_black(raw)), colour_spaces[0], 0, 1).width() > 0;
} catch (const std::runtime_error&) {
  return false;
}

std::vector<std::string> raw_seeds() {
  const Scratch scratch;
  std::vector<std::string> seeds;
  for (const auto& filter : {bayer_filter(), xtrans_filter(), full_colour_filter()}) {
    Raw raw = expose({.width = 36, .height = 30, .filter = filter}, sun_in_orange_sky).raw;
    raw.metadata = {{{tag::artist, Tag::of_text("A")}},
                    {{tag::f_number, Tag::of(Tag::rational, {2.8})}},
                    {{1, Tag::of_text("N")}},
                    {{tag::opcode_list_2, gain_map_opcode({1, 2, 3, 4})}}};
    write_dng(scratch / "seed.dng", raw);
    seeds.push_back(contents_of(scratch / "seed.dng"));
  }
  return seeds;
}

}  // namespace

const Target opcode_list = {"opcode_list", apply_opcodes, opcode_seeds};
const Target raw_file = {"raw_file", copy_raw, raw_seeds};

}  // namespace unclip::fuzz
