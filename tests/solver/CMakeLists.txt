unclip_test(solver
  SOURCES
    cholesky_test.cpp
    dense_cholesky_test.cpp
    eigen_test.cpp
    entries_test.cpp
    graph_ordering_test.cpp
    incomplete_cholesky_test.cpp
    methods_test.cpp
    oracle.cpp
    plan_test.cpp
    qr_test.cpp
    triangular_test.cpp
  LIBRARIES unclip_solver test_matrices)
set_source_files_properties(oracle.cpp PROPERTIES COMPILE_OPTIONS -O1)
