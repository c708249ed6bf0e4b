find_package(TIFF REQUIRED)

add_library(stored_image STATIC stored_image.cpp)
target_link_libraries(stored_image PUBLIC unclip_files PRIVATE TIFF::TIFF)

unclip_test(files
  SOURCES develop_test.cpp difference_test.cpp dng_test.cpp finish_test.cpp holes_test.cpp interpret_test.cpp
    labels_test.cpp levels_test.cpp read_raw_test.cpp scale_test.cpp
  LIBRARIES stored_image
)
