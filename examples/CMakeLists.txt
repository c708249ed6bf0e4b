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
if(NOT OpenCL_FOUND OR NOT OPENCL_CXX_HEADERS)
  message(STATUS "The example hosts are left out: they need the OpenCL loader and its C++ headers")
  return()
endif()

add_library(example_host STATIC host/gpu.cpp host/module.cpp)
target_compile_definitions(example_host PRIVATE BUILT_MODULE="$<TARGET_FILE:unclip_highlights>")
target_include_directories(example_host PUBLIC ${PROJECT_SOURCE_DIR}/plugin/include)
target_link_libraries(example_host PUBLIC OpenCL::OpenCL PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(example_host unclip_highlights)

add_library(pixel_pipe_host OBJECT
  pixel_pipe/cpu_stages.cpp pixel_pipe/gpu_stages.cpp pixel_pipe/main.cpp pixel_pipe/pipe.cpp)
target_link_libraries(pixel_pipe_host PUBLIC example_host)
add_executable(pixel_pipe)
target_link_libraries(pixel_pipe PRIVATE pixel_pipe_host)

if(UNCLIP_PROGRAM)
  add_executable(editor editor/darkroom.cpp editor/main.cpp editor/photograph.cpp editor/picture.cpp editor/stages.cpp)
  target_link_libraries(editor PRIVATE example_host LibRaw)
endif()
