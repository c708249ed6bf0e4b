find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_library(unclip_batch STATIC
  batch.cpp
  gpu.cpp
  inputs.cpp
  jobs.cpp
  options/table.cpp
  options/text.cpp
  outputs/earlier_outputs.cpp
  outputs/memo.cpp
  outputs/names.cpp
  outputs/origin.cpp
  outputs/placement.cpp
  photograph/device_or_cpu.cpp
  photograph/evaluation.cpp
  photograph/library.cpp
  photograph/rebuild.cpp
  photograph/run_job.cpp
  photograph/write.cpp
  plan.cpp
  report/page.cpp
  report/pictures.cpp
  report/regions.cpp
  report/report.cpp
  sequence.cpp
  workers.cpp)
# It holds its own copy of the library, so that the files and the reconstruction share one account of memory.
target_link_libraries(unclip_batch
  PUBLIC unclip_files unclip_interface_archive
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads ZLIB::ZLIB)
# Parsing and printing take no time to run, and long to optimise.
set_source_files_properties(options/table.cpp report/report.cpp PROPERTIES COMPILE_OPTIONS -O0)
