// unclip._core: the C interface for arrays, and the program's own batch for files.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "batch/photograph/frame.h"
#include "batch/plan.h"
#include "batch/sequence.h"
#include "files/raw/photograph.h"
#include "kernels/runtime/cpu/parallel.h"

namespace nb = nanobind;
using namespace unclip;

namespace {

template <class T, int Dimensions = 2>
using Array = nb::ndarray<T, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

template <class T>
Plane<std::remove_const_t<T>> plane_of(const Array<T>& array) {
  Plane<std::remove_const_t<T>> plane(static_cast<int>(array.shape(1)), static_cast<int>(array.shape(0)));
  std::copy_n(array.data(), array.size(), plane.values().begin());
  return plane;
}

void reconstruct(const library::Device& device, const Array<float, 3>& frame, const Array<const std::uint8_t>& filter,
                 const Rgb& clip, const Rgb& neutral, const Settings& settings) {
  if (filter.shape(0) != filter.shape(1) || filter.shape(0) > 6)
    throw std::invalid_argument("the pattern is neither 2 x 2 nor 6 x 6");
  unclip_sensor sensor = {.size = sizeof sensor, .period = static_cast<int>(filter.shape(0))};
  for (int y = 0; y < sensor.period; ++y) std::copy_n(&filter(y, 0), sensor.period, sensor.filter[y]);
  std::ranges::copy(clip, sensor.clip);
  std::ranges::copy(neutral, sensor.neutral);
  const unclip_view view = {.size = sizeof view,
                            .data = frame.data(),
                            .width = static_cast<int>(frame.shape(1)),
                            .height = static_cast<int>(frame.shape(0)),
                            .channels = static_cast<int>(frame.shape(2))};
  library::Analysis(device, sensor, view, settings).render(view, settings);
}

Rgb find_clip(const Array<std::uint16_t>& counts, const Array<const std::uint8_t>& filter,
              const Array<const int>& black, int white) {
  Raw raw;
  raw.counts = plane_of(counts);
  raw.visible = raw.crop = {0, 0, raw.counts.width(), raw.counts.height()};
  raw.filter = plane_of(filter);
  raw.black = plane_of(black);
  raw.white = white;
  const auto [evened, levels] = with_levels(std::move(raw));
  std::ranges::copy(evened.counts.values(), counts.data());
  return {levels[0].clip, levels[1].clip, levels[2].clip};
}

Options parse(const std::vector<nb::bytes>& arguments) {
  std::vector<const char*> words = {"unclip"};
  for (const nb::bytes& argument : arguments) words.push_back(argument.c_str());
  return parse_options(static_cast<int>(words.size()), words.data());
}

std::vector<Job> plan(Options& options) {
  std::vector<Job> jobs = plan_jobs(options);
  if (options.is_sequence) lock_sequence(jobs, options);
  skip_done(jobs);
  return jobs;
}

std::string run(Job job, const Options& options, const library::Device& device, const library::Device& cpu) {
  Frame frame(options, 0);
  job.attempt([&] {
    frame.read(job.input);
    frame.find_levels();
    frame.reconstruct(device, cpu);
    frame.write(job.output);
  });
  return json_report(job, frame.result);
}

std::string report_unrun(Job job, const std::optional<std::string>& failure) {
  if (failure) job.attempt([&] { throw std::runtime_error(*failure); });
  return json_report(job, {});
}

void translate(const std::exception_ptr& exception, void* error_type) {
  const auto raise = [](PyObject* type, const char* text) {
    PyErr_SetObject(type, nb::steal(PyUnicode_DecodeFSDefault(text)).ptr());
  };
  try {
    std::rethrow_exception(exception);
  } catch (const UsageError& error) {
    raise(PyExc_ValueError, error.what());
  } catch (const library::Failure& failure) {
    raise(failure.status == UNCLIP_INVALID_ARGUMENT ? PyExc_ValueError : static_cast<PyObject*>(error_type),
          failure.what());
  }
}

}  // namespace

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  const nb::object error_type =
      nb::steal(PyErr_NewExceptionWithDoc("unclip.Error", "A file or a device failed.", PyExc_RuntimeError, nullptr));
  module.attr("Error") = error_type;
  module.attr("version") = unclip_version();
  nb::register_exception_translator(translate, error_type.ptr());
  nb::set_leak_warnings(false);  // a worker's thread may still hold its device at exit

  nb::class_<library::Device>(module, "Device")
      .def(nb::init<const std::string&, int, bool, std::size_t>(), without_gil)
      .def_prop_ro("name", &library::Device::name);
  nb::class_<Settings>(module, "Settings")
      .def(nb::init<>())
      .def_rw("clip_threshold", &Settings::clip_threshold)
      .def_rw("keeps_rolloff", &Settings::keeps_rolloff)
      .def_rw("strength", &Settings::strength)
      .def_rw("flat_colour", &Settings::flat_colour)
      .def_rw("grain", &Settings::grain);
  nb::class_<Options>(module, "Options")
      .def_ro("device", &Options::device)
      .def_ro("threads", &Options::threads)
      .def_ro("memory", &Options::memory)
      .def_prop_ro("clip_levels", [](const Options& options) { return options.settings.clip_levels; })
      .def_prop_ro("headroom", [](const Options& options) { return options.format.headroom; });
  nb::class_<Job>(module, "Job")
      .def_ro("input", &Job::input)
      .def_ro("output", &Job::output)
      .def_prop_ro("is_open", [](const Job& job) { return job.status == Status::ok; });

  module.def("reconstruct", reconstruct, without_gil);
  module.def("find_clip", find_clip, without_gil);
  module.def("parse", parse);
  module.def("plan", plan, without_gil);
  module.def("run", run, without_gil);
  module.def("report_unrun", report_unrun, nb::arg("job"), nb::arg("failure") = nb::none());
  module.def("dismiss_threads", dismiss_threads);
}
