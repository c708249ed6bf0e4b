#include "kernels/runtime/opencl/programs.h"

#include <bit>
#include <string>

#include "kernels/runtime/error.h"
#include "kernels/runtime/opencl/cache.h"

namespace unclip::runtime {
namespace {

constexpr std::size_t fewest_lanes = 32;  // a row of one of the solver's tiles

std::string build_log(cl_program program, cl_device_id device) {
  const OpenClLibrary& cl = *opencl_library();
  std::size_t size = 0;
  cl.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  cl.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return log;
}

// Empty when the driver has none to give.
std::string binary_of(cl_program program) {
  const OpenClLibrary& cl = *opencl_library();
  std::size_t size = 0;
  cl.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string binary(size, '\0');
  char* target = binary.data();
  const bool is_given =
      size > 0 && cl.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof target, &target, nullptr) == CL_SUCCESS;
  return is_given ? binary : "";
}

}  // namespace

const OpenClPrograms::Kernel& OpenClPrograms::kernel(const Program& program, const char* name) {
  if (const auto known = kernels_.find({&program, name}); known != kernels_.end()) return known->second;
  const OpenClLibrary& cl = *opencl_library();
  // What a kernel is allowed depends on its registers, and so is known only once it has been built.
  std::size_t allowed = property<std::size_t>(cl.clGetDeviceInfo, device_.id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  while (allowed >= fewest_lanes) {
    const std::pair variant(&program, std::min<std::size_t>(program.lanes, std::bit_floor(allowed)));
    if (!programs_.contains(variant)) programs_.emplace(variant, build(program, variant.second));
    cl_int status = CL_SUCCESS;
    Owned<cl_kernel> kernel(cl.clCreateKernel(programs_.at(variant).get(), name, &status), cl.clReleaseKernel);
    check(status, name);
    check(cl.clGetKernelWorkGroupInfo(kernel.get(), device_.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof allowed, &allowed,
                                      nullptr),
          name);
    if (allowed >= variant.second)
      return kernels_.emplace(std::pair(&program, name), Kernel{std::move(kernel), variant.second}).first->second;
  }
  throw DeviceError("the device allows no work-group of " + std::to_string(fewest_lanes) + " work-items");
}

Owned<cl_program> OpenClPrograms::build(const Program& program, std::size_t lanes) const {
  std::string options = "-cl-std=CL1.2 -w -DLANES=" + std::to_string(lanes) +
                        " -DITEMS_PER_GROUP=" + std::to_string(items_per_group) + " " + program.definitions;
  if (device_.rounds_division) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  // PoCL keeps a cache of its own, and compiles every kernel, needed or not, when it is asked for a binary.
  if (!device_.info.is_gpu) return compile(program.source(), options);

  const std::string recipe =
      device_.info.description + '\n' + device_.driver + '\n' + options + '\n' + std::string(program.source());
  if (Owned<cl_program> cached = load(load_binary(recipe), options)) return cached;
  Owned<cl_program> compiled = compile(program.source(), options);
  store_binary(recipe, binary_of(compiled.get()));
  return compiled;
}

Owned<cl_program> OpenClPrograms::load(const std::string& binary, const std::string& options) const {
  const OpenClLibrary& cl = *opencl_library();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  Owned<cl_program> loaded(nullptr, cl.clReleaseProgram);
  if (size > 0) loaded.reset(cl.clCreateProgramWithBinary(context_, 1, &device_.id, &size, &bytes, nullptr, nullptr));
  if (loaded && cl.clBuildProgram(loaded.get(), 1, &device_.id, options.c_str(), nullptr, nullptr) != CL_SUCCESS)
    loaded.reset();
  return loaded;
}

Owned<cl_program> OpenClPrograms::compile(std::string_view source, const std::string& options) const {
  const OpenClLibrary& cl = *opencl_library();
  const char* text = source.data();
  const std::size_t length = source.size();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> built(cl.clCreateProgramWithSource(context_, 1, &text, &length, &status), cl.clReleaseProgram);
  check(status, "clCreateProgramWithSource");
  status = cl.clBuildProgram(built.get(), 1, &device_.id, options.c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw DeviceError("the OpenCL driver could not compile the kernels:\n" + build_log(built.get(), device_.id));
  }
  check(status, "clBuildProgram");
  return built;
}

}  // namespace unclip::runtime
