# The objects stand apart so that the batch can hold its own copy.
add_library(unclip_interface OBJECT
  api/analysis.cpp api/devices.cpp api/levels.cpp api/rendering.cpp api/saving.cpp api/sensor.cpp api/status.cpp api/view.cpp)
target_compile_definitions(unclip_interface PRIVATE UNCLIP_EXPORTS UNCLIP_VERSION="${PROJECT_VERSION}")
target_link_libraries(unclip_interface PUBLIC unclip_pipeline)

add_library(unclip_interface_archive STATIC)
target_link_libraries(unclip_interface_archive PUBLIC unclip_interface)

add_library(libunclip SHARED)
add_library(unclip::unclip ALIAS libunclip)
set_target_properties(libunclip PROPERTIES OUTPUT_NAME unclip EXPORT_NAME unclip VERSION ${PROJECT_VERSION} SOVERSION 0)
target_include_directories(libunclip INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(libunclip PRIVATE unclip_interface)
if(NOT APPLE AND NOT WIN32)
  # Hidden visibility alone would still export the standard library's templates.
  target_link_options(libunclip PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/unclip.map)
endif()

add_subdirectory(darktable)
