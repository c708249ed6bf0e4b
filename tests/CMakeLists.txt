if(CMAKE_CROSSCOMPILING) # Debian's binaries are for this machine, but it has the sources too
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest REQUIRED)
endif()

# unclip_test(FOLDER SOURCES file... LIBRARIES target...) builds the tests of one folder as build/tests/test_FOLDER.
# A suite whose name begins with "Large" is left out of the runs under the sanitizers and Oclgrind.
function(unclip_test folder)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${folder} ${TEST_SOURCES})
  target_link_libraries(test_${folder} PRIVATE ${TEST_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_options(test_${folder} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>) # far quicker than optimising them
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600 ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)
endfunction()

add_library(test_matrices STATIC support/least_squares.cpp support/matrices.cpp)
target_link_libraries(test_matrices PUBLIC unclip_solver)
target_compile_options(test_matrices PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

add_subdirectory(kernels)
add_subdirectory(solver)
add_subdirectory(pipeline)
add_subdirectory(plugin)
add_subdirectory(examples)
if(UNCLIP_PROGRAM)
  add_subdirectory(files)
  add_subdirectory(batch)
  add_subdirectory(apps/cli)
  add_subdirectory(fuzz)
endif()
