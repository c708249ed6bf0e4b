find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS module.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(_core PRIVATE unclip_cli unclip_interface)
unclip_search_path(_core .)
install(TARGETS _core unclip_pictures DESTINATION unclip COMPONENT python)
