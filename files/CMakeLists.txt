find_package(PkgConfig REQUIRED)
pkg_check_modules(LibRaw REQUIRED IMPORTED_TARGET libraw_r>=0.20)
find_library(LITTLE_CMS lcms2 REQUIRED) # not by pkg-config, which would bring the headers beside a newer LibRaw
find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)

# These alone see LibRaw's headers, beside which a newer one's package may keep those of another libjpeg.
add_library(unclip_libraw OBJECT decoder/libraw_metadata.cpp raw/read_raw.cpp decoder/tag_listener.cpp)
target_link_libraries(unclip_libraw PRIVATE fmt::fmt PkgConfig::LibRaw)

add_library(unclip_files STATIC
  colour.cpp
  develop/camera_colour.cpp
  develop/colour_space.cpp
  develop/demosaic.cpp
  develop/develop.cpp
  develop/thumbnail.cpp
  develop/tone.cpp
  develop/write_developed.cpp
  raw/difference.cpp
  dng/lossless_jpeg.cpp
  dng/scale.cpp
  dng/tiles.cpp
  dng/write_dng.cpp
  pictures/jpeg.cpp
  raw/levels/bright_histogram.cpp
  raw/levels/histogram_top.cpp
  raw/levels/levels.cpp
  raw/levels/pinholes.cpp
  pictures/mask_picture.cpp
  raw/mosaic.cpp
  dng/opcodes.cpp
  pending_file.cpp
  raw/photograph.cpp
  pictures/picture.cpp
  names.cpp
  raw/limits.cpp
  raw/read_linear.cpp
  raw/rehearsal.cpp
  sidecars/sidecar.cpp
  raw/simulated_sensor.cpp
  tiff/tags.cpp
  tiff/stream.cpp
)
target_link_libraries(unclip_files
  PUBLIC unclip_runtime fmt::fmt
  PRIVATE unclip_libraw JPEG::JPEG ${LITTLE_CMS} ZLIB::ZLIB ${CMAKE_DL_LIBS}
)
target_compile_definitions(unclip_files PRIVATE UNCLIP_PICTURE_MODULE="$<TARGET_FILE_NAME:unclip_pictures>")

# Loaded when the first picture is written or read, through the program's run-time search path.
add_library(unclip_pictures MODULE pictures/picture_module.cpp)
target_link_libraries(unclip_pictures PRIVATE PkgConfig::OpenImageIO fmt::fmt unclip_runtime)
set_target_properties(unclip_pictures PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
