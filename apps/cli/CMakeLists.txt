find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

# All but `main`, which the Python module and the tests link too.
add_library(unclip_cli STATIC
  bench.cpp
  compare.cpp
  devices.cpp
  options.cpp
  profile.cpp
  progress.cpp
  rebuild.cpp
  selftest.cpp
  text.cpp
)
target_link_libraries(unclip_batch PRIVATE unclip_cli)
target_link_libraries(unclip_cli PUBLIC unclip_batch PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ZLIB::ZLIB)
# Parsing and printing take no time to run, and long to optimise.
set_source_files_properties(options.cpp profile.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(unclip main.cpp)
target_link_libraries(unclip PRIVATE unclip_cli libunclip)
set_target_properties(unclip PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# In the build, the picture module lies beside the program. Under the sanitizers the path to it is an RPATH, not a
# RUNPATH, since it is their library that calls dlopen.
add_dependencies(unclip unclip_pictures)
set_target_properties(unclip PROPERTIES BUILD_RPATH $ORIGIN)
if(UNCLIP_SANITIZE)
  target_link_options(unclip PRIVATE LINKER:--disable-new-dtags)
endif()
