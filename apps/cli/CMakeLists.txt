find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The objects stand apart, so that the tests can link them with a library that is faulty.
add_library(unclip_cli OBJECT
  bench.cpp
  command_line.cpp
  compare.cpp
  completion.cpp
  config_file.cpp
  console.cpp
  devices.cpp
  evaluate.cpp
  main.cpp
  profile.cpp
  progress.cpp
  rebuild.cpp
  selftest.cpp)
target_link_libraries(unclip_cli PUBLIC unclip_batch PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Parsing and printing take no time to run, and long to optimise.
set_source_files_properties(command_line.cpp config_file.cpp profile.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(unclip)
target_link_libraries(unclip PRIVATE unclip_cli)
set_target_properties(unclip PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program writes the shells' scripts, into a folder that is laid out as share/ is.
set(shells bash zsh fish)
set(scripts bash-completion/completions/unclip zsh/site-functions/_unclip fish/vendor_completions.d/unclip.fish)
list(TRANSFORM scripts PREPEND ${PROJECT_BINARY_DIR}/completion/)
foreach(shell script IN ZIP_LISTS shells scripts)
  add_custom_command(OUTPUT ${script} COMMAND unclip completion ${shell} > ${script} DEPENDS unclip)
  cmake_path(GET script PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
endforeach()
add_custom_target(unclip_completion ALL DEPENDS ${scripts})
