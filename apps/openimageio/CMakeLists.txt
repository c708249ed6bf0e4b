find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)

add_library(unclip_openimageio MODULE reader.cpp)
target_link_libraries(unclip_openimageio PRIVATE unclip_batch PkgConfig::OpenImageIO)
set_target_properties(unclip_openimageio PROPERTIES PREFIX "" OUTPUT_NAME unclip.imageio)
unclip_search_path(unclip_openimageio ..)
