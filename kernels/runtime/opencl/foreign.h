#pragma once

#include "kernels/runtime/backend.h"
#include "kernels/runtime/opencl/library.h"

namespace unclip::runtime {

/// Copies between the host program's buffer or image and packed rows in a buffer of ours.
class ForeignRectangle {
 public:
  /// Throws std::invalid_argument unless the object belongs to `context` and holds those pixels.
  ForeignRectangle(cl_context context, const ForeignPixels& pixels);

  void copy_to(cl_command_queue queue, cl_mem packed) const;
  void copy_from(cl_command_queue queue, cl_mem packed) const;

 private:
  void locate_in_image(const ForeignPixels& pixels);
  void locate_in_buffer(const ForeignPixels& pixels);

  const OpenClLibrary& cl_ = *opencl_library();
  cl_mem memory_;
  bool is_image_;
  Triple origin_{}, extent_{};  // across in pixels for an image, and in bytes for a buffer
  std::size_t pitch_ = 0;
};

}  // namespace unclip::runtime
