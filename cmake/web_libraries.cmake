# The libraries of the page, compiled from their sources under the names that find_package would give. Their own build
# files would spend longer on probing Emscripten than on compiling.
set(sources ${UNCLIP_WEB_SOURCES})

foreach(package eigen3 fmt jpeg nlohmann_json pugixml threads zlib)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config-version.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endforeach()
add_library(Threads::Threads INTERFACE IMPORTED)
set(OPENCL_HEADERS ${sources}/opencl CACHE PATH "")

function(unclip_header_library name folder)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${sources}/${folder})
  target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()

# unclip_source_library(NAME HEADER_FOLDER FILES GLOB... [EXCEPT REGEX])
function(unclip_source_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 library "" EXCEPT FILES)
  list(TRANSFORM library_FILES PREPEND ${sources}/${folder}/)
  file(GLOB files ${library_FILES})
  if(library_EXCEPT)
    list(FILTER files EXCLUDE REGEX "(${library_EXCEPT})[^/]*$")
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${sources}/${folder})
  target_compile_options(${name} PRIVATE -w -O2)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF C_EXTENSIONS ON CXX_EXTENSIONS ON CXX_STANDARD 17)
endfunction()

unclip_header_library(Eigen3::Eigen eigen3)
unclip_header_library(nlohmann_json::nlohmann_json nlohmann-json3/include)
unclip_header_library(XxHash xxhash XXH_INLINE_ALL)

unclip_source_library(fmt fmtlib/include FILES ../src/format.cc)
add_library(fmt::fmt ALIAS fmt)

unclip_source_library(pugixml pugixml/src FILES pugixml.cpp)
add_library(pugixml::pugixml ALIAS pugixml)

unclip_source_library(zlib zlib FILES *.c EXCEPT "/gz|infback")
add_library(ZLIB::ZLIB ALIAS zlib)

unclip_source_library(LittleCms lcms2/include FILES ../src/*.c EXCEPT "cmscgats|cmsps2|cmscam02|cmssm")
target_compile_options(LittleCms PRIVATE -O1) # it only writes one small profile

unclip_source_library(jpeg libjpeg-turbo FILES j*.c EXCEPT "ext\\.|565|arith|aricom|-tj|jstdhuff|jpegtran|jcstest")
add_library(JPEG::JPEG ALIAS jpeg)
function(unclip_configure_jpeg)
  set(JPEG_LIB_VERSION 62)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
  set(BITS_IN_JSAMPLE 8)
  set(MEM_SRCDST_SUPPORTED 1)
  set(HAVE_BUILTIN_CTZL 1)
  set(SIZE_T 4)
  set(INLINE "inline __attribute__((always_inline))")
  foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file(${sources}/libjpeg-turbo/${header}.in jpeg/${header})
  endforeach()
  target_include_directories(jpeg SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/jpeg)
endfunction()
unclip_configure_jpeg()

# Placeholders stand in for the parts that develop a picture. Most files share the macros of dcraw_defs.h, which the
# others cannot bear, so each kind is compiled together.
unclip_source_library(LibRaw LibRaw FILES src/libraw_datastream.cpp src/*/*_ph.cpp src/decoders/*.cpp
  src/decompressors/*.cpp src/integration/*.cpp src/metadata/*.cpp src/tables/*.cpp src/utils/*.cpp)
target_compile_definitions(LibRaw PRIVATE USE_JPEG USE_ZLIB)
target_link_libraries(LibRaw PRIVATE jpeg zlib)
set_target_properties(LibRaw PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(files LibRaw SOURCES)
foreach(file IN LISTS files)
  file(STRINGS ${file} first_header LIMIT_COUNT 1 REGEX "^#include \".*_defs\\.h\"")
  string(REGEX MATCH "[a-z_]+_defs" group "${first_header}")
  set_source_files_properties(${file} PROPERTIES UNITY_GROUP "${group}")
endforeach()
set_source_files_properties(${sources}/LibRaw/src/utils/init_close_utils.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
