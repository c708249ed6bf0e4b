find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

# Whoever links it adds libunclip, or that library's objects.
add_library(unclip_batch STATIC
  device_choice.cpp
  inputs.cpp
  jobs.cpp
  memory.cpp
  outputs.cpp
  photograph/frame.cpp
  plan.cpp
  report/page.cpp
  report/report.cpp
  sequence.cpp
)
target_sources(unclip_batch PRIVATE photograph/library.cpp)
set_source_files_properties(photograph/library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(unclip_batch PUBLIC unclip_files PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
