unclip_test(examples SOURCES solve_test.cpp LIBRARIES solve_example test_matrices)
target_compile_definitions(test_examples PRIVATE SOLVE="$<TARGET_FILE:solve>")
add_dependencies(test_examples solve)

# These check their own results.
add_test(NAME embed COMMAND embed)
if(TARGET pixel_pipe)
  add_test(NAME pixel_pipe COMMAND pixel_pipe)
  add_executable(pixel_pipe_without_opencl no_platforms.cpp)
  target_link_libraries(pixel_pipe_without_opencl PRIVATE pixel_pipe_host)
  add_test(NAME pixel_pipe_without_opencl COMMAND pixel_pipe_without_opencl)
  set_tests_properties(pixel_pipe PROPERTIES
    ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache FAIL_REGULAR_EXPRESSION "ran on the CPU")
  set_tests_properties(pixel_pipe_without_opencl PROPERTIES FAIL_REGULAR_EXPRESSION "ran on OpenCL")
endif()
if(TARGET editor)
  add_test(NAME editor COMMAND editor ${PROJECT_SOURCE_DIR}/sample_images/lake_at_sunset.dng edited strength=1.5)
  set_tests_properties(editor PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
endif()
