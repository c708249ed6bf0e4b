# The build under Emscripten, which scripts/web starts. It has one target to ask for: unclip_web_page.
cmake_minimum_required(VERSION 3.24)
set(UNCLIP_WEB_SOURCES "" CACHE PATH "The folder of the libraries' sources")
set(UNCLIP_WEB_PAGE "" CACHE FILEPATH "The page to write")

set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE) # plugin/ declares some, which are not built
add_compile_options(-msimd128 -mnontrapping-fptoint -fwasm-exceptions)
add_link_options(-fwasm-exceptions)

include(${CMAKE_CURRENT_LIST_DIR}/web_libraries.cmake)
foreach(folder kernels solver pipeline plugin files batch apps/web)
  add_subdirectory(${folder})
endforeach()
