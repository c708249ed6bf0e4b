// unclip._core: the batch for files, and with arrays.cpp the C interface for arrays.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "apps/python/arrays.h"
#include "batch/options/table.h"
#include "batch/photograph/run_job.h"
#include "batch/plan.h"
#include "batch/report/report.h"
#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/error.h"

namespace nb = nanobind;
using namespace unclip;

namespace {

batch::Options options_for(const std::vector<std::filesystem::path>& inputs, const std::filesystem::path& output,
                           const batch::OptionTexts& texts) {
  batch::Options options = batch::read_options(texts, output);
  options.inputs = inputs;
  return options;
}

/// Plans a batch, and settles where each output goes. Those that are done are skipped.
std::vector<batch::Job> plan_and_place(batch::Options& options) {
  std::vector<batch::Job> jobs = batch::plan_jobs(options);
  work_side_by_side(jobs, options, [&](batch::Job& job, const batch::Turn&) {
    const batch::Placement placement = batch::place(job, options);
    job.output = placement.output;
    if (placement.reason_to_skip) job.skip(*placement.reason_to_skip);
  });
  return jobs;
}

/// Does the one job that `options` name, and gives its report.
std::string run_one(batch::Options options, const batch::library::Device& device) {
  std::vector<batch::Job> jobs = batch::plan_jobs(options);
  const auto borrow_device = [&] {
    return device.name() == "cpu" ? nullptr : batch::DeviceLoan(batch::DeviceLoan(), &device);
  };
  batch::Result result;
  work_side_by_side(jobs, options, [&](batch::Job& job, const batch::Turn& turn) {
    result = batch::run_job(job, batch::place(job, options), options, {turn, borrow_device});
  });
  return json_report(jobs.at(0), result);
}

std::string report_unrun(batch::Job job, const std::optional<std::string>& failure) {
  if (failure) job.attempt([&] { throw std::runtime_error(*failure); });
  return json_report(job, {});
}

void translate(const std::exception_ptr& exception, void* error_type) {
  const auto raise = [](void* type, const std::exception& error) {
    PyErr_SetObject(static_cast<PyObject*>(type), nb::steal(PyUnicode_DecodeFSDefault(error.what())).ptr());
  };
  try {
    std::rethrow_exception(exception);
  } catch (const batch::UsageError& error) {
    raise(PyExc_ValueError, error);
  } catch (const OutOfMemory& error) {
    raise(error_type, error);
  } catch (const batch::library::Failure& failure) {
    raise(failure.status == UNCLIP_INVALID_ARGUMENT ? PyExc_ValueError : error_type, failure);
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

  nb::class_<batch::library::Device>(module, "Device")
      .def(nb::init<const std::string&, int, bool, std::size_t>(), without_gil);
  python::bind_arrays(module);
  nb::class_<batch::Options>(module, "Options")
      .def_ro("device", &batch::Options::device)
      .def_ro("threads", &batch::Options::threads)
      .def_ro("memory", &batch::Options::memory)
      .def_prop_ro("headroom", [](const batch::Options& options) { return options.format.scale.headroom; })
      .def_prop_ro("has_fixed_tone", [](const batch::Options& options) {
        return options.format.is_finished() && options.format.look.mode == files::ToneMode::fixed;
      });
  nb::class_<batch::Job>(module, "Job")
      .def_ro("input", &batch::Job::input)
      .def_ro("output", &batch::Job::output)
      .def_ro("locked_levels", &batch::Job::locked_levels)
      .def_prop_ro("is_open", [](const batch::Job& job) { return job.status == batch::Status::ok; });

  module.def("options_for", options_for);
  module.def("plan_and_place", plan_and_place, without_gil);
  module.def("run_one", run_one, without_gil);
  module.def("report_unrun", report_unrun, nb::arg("job"), nb::arg("failure") = nb::none());
  module.def("dismiss_threads", dismiss_threads);
}
