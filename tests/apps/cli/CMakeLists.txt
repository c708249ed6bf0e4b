find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)

add_executable(faulty_unclip faulty_library.cpp)
target_link_libraries(faulty_unclip PRIVATE unclip_cli)
target_link_options(faulty_unclip PRIVATE LINKER:--wrap=unclip_render_in_place,--wrap=unclip_device_open,--wrap=unclip_device_describe)

# Takes the place of the OpenCL loader, in a folder of its own.
add_library(faulty_loader MODULE faulty_loader.cpp)
target_include_directories(faulty_loader SYSTEM PRIVATE ${OPENCL_HEADERS})
set_target_properties(faulty_loader PROPERTIES OUTPUT_NAME OpenCL SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY loader)

unclip_test(cli
  SOURCES batch_test.cpp checks_test.cpp devices_test.cpp formats_test.cpp outputs_test.cpp program.cpp
    rebuild_test.cpp samples_test.cpp sequence_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::OpenImageIO stored_image unclip_samples
)
target_compile_definitions(test_cli PRIVATE
  UNCLIP="$<TARGET_FILE:unclip>"
  FAULTY_UNCLIP="$<TARGET_FILE:faulty_unclip>"
  FAULTY_LOADER_FOLDER="$<TARGET_FILE_DIR:faulty_loader>"
  DOCS="${PROJECT_SOURCE_DIR}/docs"
  SAMPLE_IMAGES="${PROJECT_SOURCE_DIR}/sample_images"
)
add_dependencies(test_cli unclip faulty_loader faulty_unclip)
