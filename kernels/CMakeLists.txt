find_path(OPENCL_HEADERS CL/cl.h REQUIRED) # those of Khronos, on macOS too

add_library(unclip_runtime STATIC
  runtime/cpu/backend.cpp
  runtime/device.cpp
  runtime/host_memory.cpp
  runtime/memory_account.cpp
  runtime/memory_pool.cpp
  runtime/opencl/backend.cpp
  runtime/opencl/cache.cpp
  runtime/opencl/devices.cpp
  runtime/opencl/foreign.cpp
  runtime/opencl/library.cpp
  runtime/opencl/pinned.cpp
  runtime/opencl/programs.cpp)
set_target_properties(unclip_runtime PROPERTIES EXPORT_NAME runtime)
target_compile_features(unclip_runtime PUBLIC cxx_std_20)
target_include_directories(unclip_runtime INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(unclip_runtime SYSTEM PRIVATE ${OPENCL_HEADERS})

if(EMSCRIPTEN)
  target_sources(unclip_runtime PRIVATE runtime/cpu/one_thread.cpp)
else()
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  target_sources(unclip_runtime PRIVATE runtime/cpu/parallel.cpp)
  target_link_libraries(unclip_runtime PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
endif()
