#include <fmt/format.h>

#include <cmath>

#include "files/dng/write_dng.h"
#include "tests/apps/cli/program.h"
#include "tests/files/stored_image.h"

namespace unclip {

using namespace files;

namespace {

class Sequence : public ProgramTest {
 protected:
  /// A sensor that saturates well under the white that it declares.
  void film(int frame, float exposure) const {
    Raw raw = expose({}, [=](float x, float y) {
                return transform(diagonal({exposure, exposure, exposure}), sun_in_orange_sky(x, y));
              }).raw;
    raw.white = 5000;
    write_dng(scratch_ / fmt::format("clip/{:02}.dng", frame), raw);
  }

  StoredImage output(int frame) const { return read_stored(scratch_ / fmt::format("out/{:02}.dng", frame)); }
};

TEST_F(Sequence, HasOneScaleAndOneSetOfLevelsAlsoWhenResumed) {
  for (int frame = 0; const float exposure : {0.1F, 0.5F, 1.5F}) film(frame++, exposure);
  photograph("clip/99.dng", sun_in_orange_sky, {.width = 200});
  const Outcome outcome = unclip({"clip", "-o", "out", "--sequence", "--json"});
  EXPECT_CONTAINS(outcome.err, "99.dng: its camera, size or white level differs");
  for (int frame = 0; frame < 3; ++frame) {
    EXPECT_CONTAINS(lines_of(outcome.out).at(frame), "[4095,4095,4095]");
    EXPECT_EQ(output(frame).white, 256 + 8 * (5000 - 256));
  }
  const std::string first = contents_of(scratch_ / "out/00.dng");
  shell(
      "rm out/00.dng; unclip clip -o out --sequence; unclip clip/00.dng -o alone.dng --clip-levels 4095 --headroom 3 "
      "--no-rolloff");
  EXPECT_TRUE(contents_of(scratch_ / "out/00.dng") == first);
  EXPECT_TRUE(contents_of(scratch_ / "alone.dng") == first);
}

TEST_F(Sequence, ASmallChangeOfLightMakesASmallChangeOfPicture) {
  constexpr int frames = 12;
  for (int frame = 0; frame < frames; ++frame) film(frame, std::exp2(0.02F * static_cast<float>(frame)));
  ASSERT_EQ(unclip({"clip", "-o", "out", "--sequence"}).exit_status, 0);
  for (int frame = 1; frame < frames; ++frame) {
    const StoredImage before = output(frame - 1), after = output(frame);
    double squares = 0, count = 0;
    for (std::size_t i = 0; i < before.values.values().size(); ++i) {
      if (before.values.values()[i] < 4095) continue;
      squares += std::pow(std::log2(after.values.values()[i] / before.values.values()[i]), 2);
      ++count;
    }
    EXPECT_LT(std::sqrt(squares / count), 0.1) << frame;  // in stops, over the rebuilt photosites
  }
}

}  // namespace
}  // namespace unclip
