unclip_test(plugin
  SOURCES
    ../../examples/host/module.cpp
    ../support/host.cpp
    ../support/scene.cpp
    appearance_test.cpp
    arguments_test.cpp
    back_ends_test.cpp
    balance_test.cpp
    certainty_test.cpp
    controls_test.cpp
    frames_test.cpp
    full_colour_test.cpp
    gain_map_test.cpp
    hosting_test.cpp
    levels_test.cpp
    module_test.cpp
    opencl_memory_test.cpp
    preview_test.cpp
    saving_test.cpp
    transfers_test.cpp
  LIBRARIES libunclip unclip_runtime)
target_include_directories(test_plugin SYSTEM PRIVATE ${OPENCL_HEADERS})
set_source_files_properties(../support/scene.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_compile_definitions(test_plugin PRIVATE BUILT_MODULE="$<TARGET_FILE:unclip_highlights>")
add_dependencies(test_plugin unclip_highlights)
