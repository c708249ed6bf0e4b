#include "kernels/runtime/opencl/foreign.h"

#include <stdexcept>
#include <string>

namespace unclip::runtime {
namespace {

constexpr Triple corner = {0, 0, 0};

void refuse_unless(bool condition, const std::string& fault) {
  if (!condition) throw std::invalid_argument("a view's cl_memory " + fault);
}

std::size_t channels_of(cl_channel_order order) {
  return order == CL_RGBA ? 4 : order == CL_R || order == CL_LUMINANCE || order == CL_INTENSITY ? 1 : 0;
}

}  // namespace

ForeignRectangle::ForeignRectangle(cl_context context, const ForeignPixels& pixels)
    : memory_(static_cast<cl_mem>(pixels.memory)) {
  refuse_unless(property<cl_context>(cl_.clGetMemObjectInfo, memory_, CL_MEM_CONTEXT) == context,
                "belongs to another context than the device's cl_queue");
  const auto type = property<cl_mem_object_type>(cl_.clGetMemObjectInfo, memory_, CL_MEM_TYPE);
  is_image_ = type == CL_MEM_OBJECT_IMAGE2D;
  refuse_unless(is_image_ || type == CL_MEM_OBJECT_BUFFER, "is neither a buffer nor a 2D image");
  is_image_ ? locate_in_image(pixels) : locate_in_buffer(pixels);
}

void ForeignRectangle::locate_in_image(const ForeignPixels& pixels) {
  const auto format = property<cl_image_format>(cl_.clGetImageInfo, memory_, CL_IMAGE_FORMAT);
  const cl_channel_type type = format.image_channel_data_type;
  const bool holds_floats = pixels.value_bytes == sizeof(float);
  const bool has_type = holds_floats ? type == CL_FLOAT : type == CL_UNSIGNED_INT16 || type == CL_UNORM_INT16;
  refuse_unless(has_type && channels_of(format.image_channel_order) == pixels.channels,
                std::string("must be an image of ") + (holds_floats ? "CL_FLOAT" : "CL_UNSIGNED_INT16") +
                    ", with CL_R for 1 channel or CL_RGBA for 4");
  refuse_unless(pixels.column + pixels.width <= property<std::size_t>(cl_.clGetImageInfo, memory_, CL_IMAGE_WIDTH) &&
                    pixels.row + pixels.height <= property<std::size_t>(cl_.clGetImageInfo, memory_, CL_IMAGE_HEIGHT),
                "is too small for it");
  origin_ = {pixels.column, pixels.row, 0};
  extent_ = {pixels.width, pixels.height, 1};
}

void ForeignRectangle::locate_in_buffer(const ForeignPixels& pixels) {
  const std::size_t pixel_bytes = pixels.channels * pixels.value_bytes;
  origin_ = {pixels.column * pixel_bytes, pixels.row, 0};
  extent_ = {pixels.width * pixel_bytes, pixels.height, 1};
  pitch_ = pixels.stride * pixels.value_bytes;
  const std::size_t end = (pixels.row + pixels.height - 1) * pitch_ + origin_[0] + extent_[0];
  refuse_unless(end <= property<std::size_t>(cl_.clGetMemObjectInfo, memory_, CL_MEM_SIZE), "is too small for it");
}

void ForeignRectangle::copy_to(cl_command_queue queue, cl_mem packed) const {
  check(is_image_ ? cl_.clEnqueueCopyImageToBuffer(queue, memory_, packed, origin_.data(), extent_.data(), 0, 0,
                                                   nullptr, nullptr)
                  : cl_.clEnqueueCopyBufferRect(queue, memory_, packed, origin_.data(), corner.data(), extent_.data(),
                                                pitch_, 0, 0, 0, 0, nullptr, nullptr),
        "a copy from cl_memory");
}

void ForeignRectangle::copy_from(cl_command_queue queue, cl_mem packed) const {
  check(is_image_ ? cl_.clEnqueueCopyBufferToImage(queue, packed, memory_, 0, origin_.data(), extent_.data(), 0,
                                                   nullptr, nullptr)
                  : cl_.clEnqueueCopyBufferRect(queue, packed, memory_, corner.data(), origin_.data(), extent_.data(),
                                                0, 0, pitch_, 0, 0, nullptr, nullptr),
        "a copy to cl_memory");
}

}  // namespace unclip::runtime
