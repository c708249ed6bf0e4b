// Takes the place of the OpenCL loader's function, since not every loader can be told to overlook a machine's drivers.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_ext.h>

cl_int clGetPlatformIDs(cl_uint /*num_entries*/, cl_platform_id* /*platforms*/, cl_uint* /*num_platforms*/) {
  return CL_PLATFORM_NOT_FOUND_KHR;
}
