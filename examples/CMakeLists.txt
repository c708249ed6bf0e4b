add_library(solve_example STATIC matrix_market.cpp methods.cpp)
target_link_libraries(solve_example PUBLIC unclip_solver)

add_executable(solve solve.cpp)
target_link_libraries(solve PRIVATE solve_example)

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE libunclip)
if(UNCLIP_SANITIZE)
  set_target_properties(embed PROPERTIES LINKER_LANGUAGE CXX) # for the sanitizers' runtime
endif()

# A host links the OpenCL loader, as the library does not.
find_package(OpenCL QUIET)
find_path(OPENCL_CXX_HEADERS CL/opencl.hpp)
if(OpenCL_FOUND AND OPENCL_CXX_HEADERS)
  add_library(pixel_pipe_host OBJECT
    pixel_pipe/cpu_stages.cpp pixel_pipe/gpu_stages.cpp pixel_pipe/main.cpp pixel_pipe/pipe.cpp)
  target_link_libraries(pixel_pipe_host PUBLIC unclip_highlights OpenCL::OpenCL)
  add_executable(pixel_pipe)
  target_link_libraries(pixel_pipe PRIVATE pixel_pipe_host)
else()
  message(STATUS "The example pixel_pipe is left out: it needs the OpenCL loader and its C++ headers")
endif()
