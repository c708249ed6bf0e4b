#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <memory>
#include <type_traits>

namespace unclip::runtime {

// clang-format off
#define UNCLIP_OPENCL_FUNCTIONS(X) \
  X(clGetPlatformIDs) X(clGetDeviceIDs) X(clGetDeviceInfo) \
  X(clCreateContext) X(clRetainContext) X(clReleaseContext) \
  X(clCreateCommandQueue) X(clRetainCommandQueue) X(clReleaseCommandQueue) X(clGetCommandQueueInfo) \
  X(clFlush) X(clFinish) X(clEnqueueMarkerWithWaitList) X(clWaitForEvents) X(clReleaseEvent) \
  X(clCreateBuffer) X(clReleaseMemObject) X(clGetMemObjectInfo) X(clGetImageInfo) \
  X(clEnqueueCopyBufferRect) X(clEnqueueCopyImageToBuffer) X(clEnqueueCopyBufferToImage) \
  X(clEnqueueWriteBuffer) X(clEnqueueReadBuffer) \
  X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) \
  X(clCreateProgramWithSource) X(clBuildProgram) X(clGetProgramBuildInfo) X(clReleaseProgram) \
  X(clCreateProgramWithBinary) X(clGetProgramInfo) \
  X(clCreateKernel) X(clGetKernelWorkGroupInfo) X(clSetKernelArg) X(clEnqueueNDRangeKernel) X(clReleaseKernel)
// clang-format on

/// The functions of the OpenCL ICD loader, which is opened at run time so that machines without one can use the CPU.
struct OpenClLibrary {
#define UNCLIP_DECLARE(name) decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  UNCLIP_OPENCL_FUNCTIONS(UNCLIP_DECLARE)
#undef UNCLIP_DECLARE
};

/// Null when no loader is installed.
const OpenClLibrary* opencl_library();

/// Throws OutOfMemory or DeviceError, naming `action`, unless `status` is CL_SUCCESS.
void check(cl_int status, const char* action);

/// What one of the clGet...Info functions says of an object.
template <class T, class Query, class Handle>
T property(Query query, Handle object, cl_uint key) {
  T value{};
  check(query(object, key, sizeof value, &value, nullptr), "a query");  // NOLINT(bugprone-sizeof-expression)
  return value;
}

/// An origin or an extent.
using Triple = std::array<std::size_t, 3>;

/// Owns an OpenCL object.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

}  // namespace unclip::runtime
