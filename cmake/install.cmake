include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/unclip)

# ---- The library, for CMake and pkg-config
install(TARGETS libunclip EXPORT unclip-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES plugin/include/unclip.h TYPE INCLUDE)
install(EXPORT unclip-targets NAMESPACE unclip:: DESTINATION ${package_folder})
write_basic_package_version_file(unclip-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/unclip-config.cmake ${PROJECT_BINARY_DIR}/unclip-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/unclip.pc.in unclip.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/unclip.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- The solver
install(TARGETS unclip_solver unclip_runtime EXPORT unclip-solver-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/unclip)
install(EXPORT unclip-solver-targets NAMESPACE unclip:: DESTINATION ${package_folder})
install(DIRECTORY solver kernels DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/unclip
  FILES_MATCHING PATTERN *.h REGEX "/(pipeline|opencl|[a-z_]+_cpu.h|program.h|launch.h)$" EXCLUDE)

# ---- The module for a pixel pipe
unclip_search_path(unclip_highlights ..)
install(TARGETS unclip_highlights DESTINATION ${CMAKE_INSTALL_LIBDIR}/unclip)
install(FILES plugin/darktable/highlights.h plugin/darktable/highlights_module.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/unclip)

# ---- The program and the plugins
install(FILES plugin/darktable/highlights.c plugin/darktable/highlights.h examples/embed.c
  DESTINATION ${CMAKE_INSTALL_DATADIR}/unclip)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC FILES_MATCHING PATTERN *.md PATTERN *.jpg)
if(UNCLIP_PROGRAM)
  file(RELATIVE_PATH libraries_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  unclip_search_path(unclip ${libraries_from_program}/unclip)
  install(TARGETS unclip)
  install(TARGETS unclip_home unclip_decoder unclip_pictures DESTINATION ${CMAKE_INSTALL_LIBDIR}/unclip)
  install(FILES ${LIBRAW_BUNDLE} DESTINATION ${CMAKE_INSTALL_LIBDIR}/unclip)
  if(LIBRAW_NOTICES)
    install(DIRECTORY ${LIBRAW_NOTICES} TYPE DOC)
  endif()
  install(TARGETS unclip_openimageio DESTINATION ${CMAKE_INSTALL_LIBDIR}/unclip/openimageio)
  install(FILES plugin/darktable/unclip.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/unclip)
  install(FILES docs/unclip.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/completion/ TYPE DATA)
  # Under /usr, Debian's zsh looks only here.
  install(FILES ${PROJECT_BINARY_DIR}/completion/zsh/site-functions/_unclip
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()

# ---- The Debian package
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The unclip authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ocl-icd-libopencl1)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "darktable, libeigen3-dev")
set(CPACK_PACKAGE_DESCRIPTION "Rebuilds the clipped photosites of a raw photograph, on the CPU or on a GPU.")
include(CPack)
