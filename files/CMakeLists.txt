find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

# What the decoder and its caller both need.
add_library(unclip_tags STATIC colour.cpp raw/limits.cpp tiff/tags.cpp)
target_link_libraries(unclip_tags PUBLIC fmt::fmt)

add_library(unclip_decoding STATIC
  decoder/damage.cpp
  decoder/decoding.cpp
  decoder/description.cpp
  decoder/preview.cpp
  decoder/refusals.cpp
  decoder/tag_listener.cpp
  decoder/unpack.cpp)
target_link_libraries(unclip_decoding PUBLIC unclip_tags JPEG::JPEG LibRaw)

add_library(unclip_files STATIC
  develop/camera_colour.cpp
  develop/colour_space.cpp
  develop/demosaic.cpp
  develop/develop.cpp
  develop/thumbnail.cpp
  develop/write_developed.cpp
  digest.cpp
  dng/correction.cpp
  dng/interpret.cpp
  dng/kept_tags.cpp
  dng/lossless_jpeg.cpp
  dng/opcodes.cpp
  dng/scale.cpp
  dng/settle_opcodes.cpp
  dng/tiles.cpp
  dng/write_dng.cpp
  finish/finish.cpp
  finish/tone.cpp
  names.cpp
  pending_file.cpp
  pictures/jpeg.cpp
  pictures/jpeg_segments.cpp
  pictures/mask_picture.cpp
  raw/black.cpp
  raw/difference.cpp
  raw/levels.cpp
  raw/mosaic.cpp
  raw/photograph.cpp
  raw/read_linear.cpp
  raw/simulated_sensor.cpp
  sidecars/carry_labels.cpp
  sidecars/darktable.cpp
  sidecars/editor_files.cpp
  sidecars/editor_levels.cpp
  sidecars/profile.cpp
  sidecars/rawtherapee.cpp
  sidecars/sidecar.cpp
  sidecars/xmp.cpp
  tiff/exif.cpp
  tiff/stream.cpp)
target_link_libraries(unclip_files
  PUBLIC unclip_saturation unclip_tags
  PRIVATE JPEG::JPEG ZLIB::ZLIB nlohmann_json::nlohmann_json pugixml::pugixml)
unclip_program(unclip_files files finish kernels/pipeline/arithmetic_opencl.cl kernels/arithmetic.cl kernels/finish/tone.h
  kernels/finish/surround.cl kernels/finish/curve.cl kernels/finish/rows.cl)

# A browser can neither start a process nor load a module.
if(EMSCRIPTEN)
  target_sources(unclip_files PRIVATE pictures/jpeg_only.cpp raw/read_raw_in_process.cpp)
  target_link_libraries(unclip_files PRIVATE unclip_decoding LittleCms XxHash)
  return()
endif()

find_package(PkgConfig REQUIRED)
find_package(PNG 1.6.32 REQUIRED)
find_library(LITTLE_CMS lcms2 REQUIRED) # not by pkg-config, which would bring the headers beside a LibRaw of one's own
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash>=0.8)

# The only program that links LibRaw.
add_executable(unclip_decoder decoder/main.cpp)
target_link_libraries(unclip_decoder PRIVATE unclip_decoding)
target_sources(unclip_tags PRIVATE decoder/channel.cpp)

# Loaded when the first picture is written or read.
pkg_check_modules(PictureFormats REQUIRED IMPORTED_TARGET OpenEXR>=3.1.3 libtiff-4>=4.5 libdeflate)
add_library(unclip_pictures MODULE
  pictures/module/exr.cpp
  pictures/module/exr_attributes.cpp
  pictures/module/read_tiff.cpp
  pictures/module/write_tiff.cpp
  pictures/picture_module.cpp
  sidecars/xmp.cpp
  tiff/exif.cpp
  tiff/stream.cpp)
target_link_libraries(unclip_pictures PRIVATE unclip_tags PkgConfig::PictureFormats ZLIB::ZLIB pugixml::pugixml)

add_library(unclip_home SHARED home.cpp)
target_link_libraries(unclip_home PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(unclip_decoder unclip_pictures unclip_home PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
unclip_search_path(unclip_decoder .)

target_sources(unclip_files PRIVATE pictures/picture.cpp pictures/png.cpp raw/read_raw.cpp)
target_link_libraries(unclip_files PRIVATE unclip_home PNG::PNG ${LITTLE_CMS} PkgConfig::XxHash ${CMAKE_DL_LIBS})
target_compile_definitions(unclip_files PRIVATE
  UNCLIP_DECODER="$<TARGET_FILE_NAME:unclip_decoder>" UNCLIP_PICTURE_MODULE="$<TARGET_FILE_NAME:unclip_pictures>")
add_dependencies(unclip_home unclip_decoder unclip_pictures)
