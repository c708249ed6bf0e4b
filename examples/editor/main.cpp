// An editor without a window. It opens a camera's file, does what a user would, writes each view as a picture, and
// checks what it gets.
//
//     editor photo.cr2 folder [strength=1.5 ...]
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <span>

#include "examples/editor/darkroom.h"

using namespace editor;
using host::highlights, host::holds;

namespace {

constexpr int screen_width = 960, screen_height = 640;
constexpr float shown_headroom = 4;  // so that the pictures show what lies above the sensor's white

float& value_of(const highlights_slider& slider, highlights_params& params) {
  return *reinterpret_cast<float*>(reinterpret_cast<char*>(&params) + slider.offset);
}

/// Knows the parameters only by the module's description, and draws them as sliders.
highlights_params set_sliders(std::span<char*> settings) {
  const std::span sliders(highlights().sliders, highlights().slider_count);
  highlights_params params = highlights().default_params();
  for (const std::string setting : settings) {
    const std::size_t sign = setting.find('=');
    const auto slider = std::ranges::find(sliders, setting.substr(0, sign), &highlights_slider::name);
    if (slider == sliders.end() || sign == std::string::npos) throw std::runtime_error("no such setting: " + setting);
    value_of(*slider, params) = std::clamp(std::strtof(&setting[sign + 1], nullptr), slider->least, slider->most);
  }
  for (const highlights_slider& slider : sliders) {
    std::string track(21, '-');
    track[std::lround(20 * (value_of(slider, params) - slider.least) / (slider.most - slider.least))] = 'o';
    std::printf("%20s %s %.2f  %s\n", slider.label, track.c_str(), value_of(slider, params), slider.hint);
  }
  return params;
}

/// A screenful at this scale, around a point that is given in shares of the frame.
Viewport look_at(const highlights_input& frame, float scale, float x, float y) {
  const auto along = [&](int photosites, int screen, float share) {
    const int all = std::max(static_cast<int>(static_cast<float>(photosites) / scale), 1), seen = std::min(all, screen);
    return std::pair(std::clamp(static_cast<int>(share * static_cast<float>(all)) - seen / 2, 0, all - seen), seen);
  };
  const auto [left, width] = along(frame.width, screen_width, x);
  const auto [top, height] = along(frame.height, screen_height, y);
  return {scale, {left, top, width, height}};
}

Darkroom open_darkroom(const Photograph& photograph, const Edit& edit, const std::filesystem::path& cache) {
  const auto start = std::chrono::steady_clock::now();
  Darkroom darkroom(photograph, edit, cache);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const auto [red, green, blue] = darkroom.levels().clip;
  std::printf("opened on %s in %.2f s, with a %s analysis; clip levels %g, %g and %g\n", darkroom.device_name().c_str(),
              taken.count(), darkroom.analyses() > 0 ? "new" : "saved", red, green, blue);
  return darkroom;
}

bool edit_photograph(const Photograph& photograph, const std::filesystem::path& folder, Edit edit) {
  const highlights_input& frame = photograph.input;
  const float white = shown_headroom * (photograph.declared.white[1] - photograph.declared.black[1]);
  const auto keep = [&](const char* name, Picture picture, float its_white) {
    std::printf("%20s %d x %d, %.1f ms in the module\n", name, picture.width, picture.height,
                1000 * picture.module_seconds);
    write_picture(folder / (std::string(name) + ".ppm"), picture, photograph.to_screen, its_white);
    return picture;
  };
  const float fit = std::max(
      {static_cast<float>(frame.width) / screen_width, static_cast<float>(frame.height) / screen_height, 3.0F});
  const Viewport whole = look_at(frame, fit, 0.5F, 0.5F), close = look_at(frame, 1, 0.5F, 0.3F);

  Darkroom darkroom = open_darkroom(photograph, edit, folder / "analysis");
  const int analyses = darkroom.analyses();
  const Picture as_shot = keep("whole", darkroom.show(whole), white);
  keep("zoomed", darkroom.show(look_at(frame, fit / 2, 0.5F, 0.3F)), white);
  keep("panned", darkroom.show(look_at(frame, fit / 2, 0.75F, 0.3F)), white);
  keep("close", darkroom.show(close), white);
  keep("certainty", darkroom.certainty(close.pixels), 1);

  edit.balance = {1.25F * edit.balance[0], edit.balance[1], 0.8F * edit.balance[2]};
  darkroom.change(edit);
  const Picture warmer = keep("warmer", darkroom.show(whole), white);
  keep("export", darkroom.render({1, {0, 0, frame.width, frame.height}}), white);
  const double mismatch = difference(warmer, darkroom.render(whole));
  std::printf("the preview differs from the downscaled export by %.2f%% of its light\n", 100 * mismatch);

  Darkroom reopened = open_darkroom(photograph, edit, folder / "analysis");
  bool is_right = holds(mismatch < 0.01, "the preview matches the downscaled export");
  is_right &= holds(difference(warmer, as_shot) > 0.05 && darkroom.analyses() == analyses,
                    "a new white balance shows, and needs no new analysis");
  return is_right & holds(reopened.analyses() == 0 && reopened.show(whole).values == warmer.values,
                          "the photograph opens again as it was, from the saved analysis");
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count < 3) throw std::runtime_error("usage: editor PHOTOGRAPH FOLDER [SLIDER=VALUE...]");
    const highlights_params params = set_sliders({arguments + 3, arguments + count});
    const Photograph photograph = open_photograph(arguments[1]);
    std::filesystem::create_directories(arguments[2]);
    return edit_photograph(photograph, arguments[2], {params, std::to_array(photograph.input.camera_balance)}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "editor: %s\n", error.what());
    return 1;
  }
}
