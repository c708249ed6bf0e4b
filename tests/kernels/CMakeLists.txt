unclip_test(kernels SOURCES arithmetic_test.cpp opencl_test.cpp runtime_test.cpp LIBRARIES unclip_runtime)
target_include_directories(test_kernels SYSTEM PRIVATE ${OPENCL_HEADERS})
unclip_program(test_kernels kernels probe tests/kernels/probe.cl)
