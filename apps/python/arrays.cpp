#include "apps/python/arrays.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>

#include <algorithm>
#include <cstring>

#include "batch/photograph/library.h"

namespace unclip::python {
namespace {

namespace nb = nanobind;
using batch::library::check, batch::library::Device;

struct Analysis {
  batch::library::AnalysisHandle handle;
};

/// By rows, columns and channels.
using Pixels = nb::ndarray<float, nb::ndim<3>, nb::c_contig, nb::device::cpu>;
using Filter = nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

unclip_view view_of(const Pixels& pixels, int x = 0, int y = 0) {
  return {.size = sizeof(unclip_view),
          .data = pixels.data(),
          .x = x,
          .y = y,
          .width = static_cast<int>(pixels.shape(1)),
          .height = static_cast<int>(pixels.shape(0)),
          .channels = static_cast<int>(pixels.shape(2))};
}

void make_sensor(unclip_sensor* sensor, const Filter& filter, const files::Rgb& clip, const files::Rgb& neutral) {
  if (filter.shape(0) != filter.shape(1) || filter.shape(0) > 6)
    throw std::invalid_argument("the pattern is neither 2 x 2 nor 6 x 6");
  *sensor = {.size = sizeof *sensor, .period = static_cast<int>(filter.shape(0))};
  for (int y = 0; y < sensor->period; ++y) std::copy_n(&filter(y, 0), sensor->period, sensor->filter[y]);
  std::ranges::copy(clip, sensor->clip);
  std::ranges::copy(neutral, sensor->neutral);
}

/// Fills the holes in `counts`, and writes the gains into `shading`.
auto find_levels(const Device& device, const unclip_sensor& sensor, const Pixels& counts, const files::Rgb& black,
                 const files::Rgb& white, const Pixels& shading) {
  const unclip_counts known = {sizeof known, 0, {black[0], black[1], black[2]}, {white[0], white[1], white[2]}};
  const unclip_view frame = view_of(counts);
  unclip_levels levels = {.size = sizeof levels};
  check(unclip_find_levels(device.handle(), &sensor, &known, &frame, &levels));
  std::memcpy(shading.data(), levels.shading, std::min(shading.nbytes(), sizeof levels.shading));
  return std::tuple(std::to_array(levels.clip), std::to_array(levels.is_clipped), levels.filled_holes,
                    levels.has_shading != 0);
}

void analyse(Analysis* analysis, const Device& device, const unclip_sensor& sensor, const Pixels& frame,
             const std::optional<Pixels>& shading, const batch::Settings& settings) {
  const unclip_view gains = shading ? view_of(*shading) : unclip_view{};
  new (analysis)
      Analysis{batch::library::analyse(device, sensor, view_of(frame), shading ? &gains : nullptr, settings)};
}

/// Nothing when the bytes are stale.
std::unique_ptr<Analysis> load(const Device& device, std::uint64_t key, const nb::bytes& saved) {
  unclip_analysis* handle = nullptr;
  const char* const first = saved.c_str();
  const std::size_t size = saved.size();
  const nb::gil_scoped_release released;
  const unclip_status status = unclip_analysis_load(device.handle(), key, first, size, &handle);
  if (status == UNCLIP_STALE) return nullptr;
  check(status);
  return std::make_unique<Analysis>(Analysis{{handle, unclip_analysis_free}});
}

nb::bytes save(const Analysis& analysis, std::uint64_t key) {
  std::size_t size = 0;
  HostArray<char> bytes;
  {
    const nb::gil_scoped_release released;
    check(unclip_analysis_save(analysis.handle.get(), key, nullptr, &size));
    bytes.resize(size);
    check(unclip_analysis_save(analysis.handle.get(), key, bytes.data(), &size));
  }
  return nb::bytes(bytes.data(), size);
}

void render(const Analysis& analysis, const Pixels& pixels, int x, int y, const batch::Settings& look) {
  const unclip_render_options options = batch::library::options_of(look);
  const unclip_view view = view_of(pixels, x, y);
  check(unclip_render(analysis.handle.get(), &options, &view, &view));
}

void preview(const Analysis& analysis, const Pixels& pixels, float scale, const batch::Settings& look) {
  const unclip_render_options options = batch::library::options_of(look);
  const unclip_view view = view_of(pixels);
  check(unclip_render_preview(analysis.handle.get(), &options, scale, &view, &view));
}

template <auto Draw>
void draw(const Analysis& analysis, const Pixels& mask, int x, int y) {
  const unclip_view view = view_of(mask, x, y);
  check(Draw(analysis.handle.get(), &view));
}

void set_balance(const Analysis& analysis, const unclip_sensor& sensor) {
  check(unclip_analysis_set_balance(analysis.handle.get(), &sensor));
}

}  // namespace

void bind_arrays(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  const nb::arg any;
  module.attr("shading_side") = UNCLIP_SHADING_SIDE;
  nb::class_<unclip_sensor>(module, "Sensor").def("__init__", make_sensor);
  nb::class_<batch::Settings>(module, "Settings")
      .def(nb::init<>())
      .def_rw("clip_threshold", &batch::Settings::clip_threshold)
      .def_rw("keeps_rolloff", &batch::Settings::keeps_rolloff)
      .def_rw("strength", &batch::Settings::strength)
      .def_rw("flat_colour", &batch::Settings::flat_colour)
      .def_rw("grain", &batch::Settings::grain);
  nb::class_<Analysis>(module, "Analysis")
      .def("__init__", analyse, any, any, any, nb::arg().none(), any, without_gil)
      .def_static("load", load)
      .def("save", save)
      .def("set_balance", set_balance, without_gil)
      .def("render", render, without_gil)
      .def("preview", preview, without_gil)
      .def("draw_mask", draw<unclip_render_mask>, without_gil)
      .def("draw_certainty", draw<unclip_render_certainty>, without_gil);
  module.def("find_levels", find_levels, without_gil);
}

}  // namespace unclip::python
