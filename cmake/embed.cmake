# unclip_program(TARGET SPACE NAME FILE...) makes an OpenCL program of kernels/dialect.cl and the files, which are named from
# the project's root. TARGET gets two things:
#
#   std::string_view unclip::SPACE::NAME_source()   the program's text
#   "generated/NAME_arguments.inc"                  a struct for each kernel, with a field for each of its parameters
function(unclip_program target space name)
  set(files kernels/dialect.cl ${ARGN})
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
  set(stem ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(
    OUTPUT ${stem}_source.cpp ${stem}_arguments.inc
    COMMAND ${CMAKE_COMMAND} -DSPACE=${space} -DNAME=${name} "-DFILES=${files}" -DSTEM=${stem} -P cmake/write_embedded.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
  target_sources(${target} PRIVATE ${stem}_source.cpp ${stem}_arguments.inc)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR})
endfunction()
