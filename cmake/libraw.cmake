# Gives the target LibRaw, at 0.22 or later. Where the system has none so recent, conda-forge's build is fetched into
# the build folder. LIBRAW_BUNDLE then lists its libraries and LIBRAW_NOTICES their licences, to be installed with ours.
find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemLibRaw QUIET IMPORTED_TARGET libraw_r>=0.22)
add_library(LibRaw INTERFACE)
if(SystemLibRaw_FOUND)
  target_link_libraries(LibRaw INTERFACE PkgConfig::SystemLibRaw)
  return()
endif()

set(fetched ${PROJECT_BINARY_DIR}/_deps/libraw)
if(NOT EXISTS ${fetched}/licences)
  message(STATUS "Fetching LibRaw 0.22 from conda-forge, since the system has none so recent")
  find_program(UNCLIP_FETCHING_PYTHON python3 REQUIRED)
  set(client ${PROJECT_BINARY_DIR}/_deps/conda-client)
  # LibRaw comes with the libjpeg that it is linked to. The system's own zlib, Little CMS and C++ runtime will do.
  foreach(command
      "${UNCLIP_FETCHING_PYTHON};-m;venv;--clear;${client}"
      "${client}/bin/python;-m;pip;install;--quiet;py-rattler>=0.30,<0.31"
      "${client}/bin/python;${CMAKE_CURRENT_LIST_DIR}/fetch_conda.py;${fetched};libraw 0.22.*;libjpeg-turbo")
    # When pip builds our own package, it hides all other packages through PYTHONPATH.
    execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=PYTHONPATH ${command} RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "LibRaw could not be fetched. That needs the network and Python's venv module (Debian's "
        "python3-venv). Or install LibRaw 0.22 or later yourself, and name its lib/pkgconfig in PKG_CONFIG_PATH.")
    endif()
  endforeach()
  file(REMOVE_RECURSE ${client})
endif()

# The headers of its libjpeg would hide those of the system's, which is the one that we link.
file(GLOB jpeg_headers ${fetched}/include/j*.h)
if(jpeg_headers)
  file(REMOVE ${jpeg_headers})
endif()
target_include_directories(LibRaw SYSTEM INTERFACE ${fetched}/include)
target_link_libraries(LibRaw INTERFACE ${fetched}/lib/libraw_r${CMAKE_SHARED_LIBRARY_SUFFIX})

# A wheel cannot hold links, so each library is copied under the name that the dynamic linker asks for.
file(GLOB libraries RELATIVE ${fetched}/lib ${fetched}/lib/libraw_r.so.?? ${fetched}/lib/libjpeg.so.?)
foreach(library ${libraries})
  configure_file(${fetched}/lib/${library} ${fetched}/bundle/${library} COPYONLY)
  list(APPEND LIBRAW_BUNDLE ${fetched}/bundle/${library})
endforeach()
set(LIBRAW_NOTICES ${fetched}/licences)
