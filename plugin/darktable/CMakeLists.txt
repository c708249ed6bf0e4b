add_library(unclip_highlights MODULE highlights.c highlights_module.c)
set_target_properties(unclip_highlights PROPERTIES
  PREFIX "" OUTPUT_NAME highlights C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
target_link_libraries(unclip_highlights PRIVATE libunclip)
