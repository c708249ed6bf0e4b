find_package(Eigen3 3.4 REQUIRED NO_MODULE)

unclip_test(pipeline SOURCES dissection_test.cpp field_test.cpp masks_test.cpp LIBRARIES unclip_pipeline Eigen3::Eigen)
