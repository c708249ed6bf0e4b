find_package(nlohmann_json REQUIRED)

add_library(unclip_web_binding OBJECT binding.cpp darkroom.cpp)
target_link_libraries(unclip_web_binding PUBLIC unclip_batch PRIVATE nlohmann_json::nlohmann_json)

# Elsewhere the sources are only declared, so that clang-tidy and editors know how they compile.
if(NOT EMSCRIPTEN)
  target_sources(unclip_web_binding PRIVATE
    ${PROJECT_SOURCE_DIR}/files/pictures/jpeg_only.cpp
    ${PROJECT_SOURCE_DIR}/files/raw/read_raw_in_process.cpp
    ${PROJECT_SOURCE_DIR}/kernels/runtime/cpu/one_thread.cpp)
  target_link_libraries(unclip_web_binding PRIVATE LibRaw)
  set_target_properties(unclip_web_binding PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

add_executable(unclip_web)
target_link_libraries(unclip_web PRIVATE unclip_web_binding)
target_link_options(unclip_web PRIVATE --no-entry -O1 -sASSERTIONS=0
  -sMODULARIZE -sEXPORT_NAME=loadUnclip -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB
  -sEXPORTED_FUNCTIONS=_unclip_web_answer -sEXPORTED_RUNTIME_METHODS=ccall,FS)

file(GLOB parts CONFIGURE_DEPENDS page/*)
add_custom_command(
  OUTPUT ${UNCLIP_WEB_PAGE}
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/assemble.py $<TARGET_FILE:unclip_web> ${UNCLIP_WEB_SOURCES}
    ${EMSCRIPTEN_ROOT_PATH} ${UNCLIP_WEB_PAGE}
  DEPENDS unclip_web assemble.py ${parts} ${PROJECT_SOURCE_DIR}/sample_images/lake_at_sunset.dng
  VERBATIM)
add_custom_target(unclip_web_page DEPENDS ${UNCLIP_WEB_PAGE})
