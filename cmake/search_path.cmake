# unclip_search_path(TARGET FOLDER...) has TARGET, once installed, find libraries and modules in these folders, which
# are named from its own. That is what lets an installation be moved.
function(unclip_search_path target)
  if(APPLE)
    list(TRANSFORM ARGN PREPEND @loader_path/ OUTPUT_VARIABLE folders)
  else()
    list(TRANSFORM ARGN PREPEND $ORIGIN/ OUTPUT_VARIABLE folders)
  endif()
  # A library outside the system's folders, such as a LibRaw of one's own, is found where it was linked.
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${folders}" INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
