#include "examples/pixel_pipe/stages.h"

namespace pixel_pipe {
namespace {

constexpr const char* source = R"(
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
#define HERE (int2)(get_global_id(0), get_global_id(1))
#define READ(at) read_imagef(in, nearest, at).x

kernel void levels(read_only image2d_t in, write_only image2d_t out, float black, float scale) {
  write_imagef(out, HERE, (READ(HERE) - black) * scale);
}

kernel void white_balance(read_only image2d_t in, write_only image2d_t out, float red, float green, float blue) {
  const int colour = HERE.x % 2 + HERE.y % 2;
  write_imagef(out, HERE, READ(HERE) * (colour == 0 ? red : colour == 1 ? green : blue));
}

kernel void demosaic(read_only image2d_t in, write_only image2d_t out) {
  const int2 at = 2 * HERE;
  write_imagef(out, HERE, (float4)(READ(at), (READ(at + (int2)(1, 0)) + READ(at + (int2)(0, 1))) / 2, READ(at + 1), 1));
}
)";

}  // namespace

std::optional<Gpu> open_gpu() { return host::open_gpu(source); }

Picture run_on_gpu(highlights_piece* piece, const Photograph& photograph, highlights_roi roi, const Gpu& gpu,
                   cl::CommandQueue& queue) {
  using Extent = std::array<std::size_t, 3>;
  const auto extent_of = [](int width, int height) { return Extent{std::size_t(width), std::size_t(height), 1}; };
  const auto image = [&](Extent size, cl_mem_flags access = CL_MEM_HOST_NO_ACCESS, cl_channel_order order = CL_R) {
    return cl::Image2D(gpu.context, access, {order, CL_FLOAT}, size[0], size[1]);
  };
  const auto stage = [&](const char* name, Extent size, const auto&... arguments) {
    gpu.run(queue, name, size[0], size[1], arguments...);
  };

  const highlights_roi needed = highlights().modify_roi_in(piece, queue(), roi);
  const Extent in = extent_of(needed.width, needed.height), half = extent_of(roi.width / 2, roi.height / 2);
  const cl::Image2D counts = image(in, CL_MEM_HOST_WRITE_ONLY), levelled = image(in), balanced = image(in),
                    rebuilt = image(extent_of(roi.width, roi.height)),
                    colour = image(half, CL_MEM_HOST_READ_ONLY, CL_RGBA);
  const auto [red, green, blue] = photograph.balance;
  Picture picture(half[0] * half[1] * 4);

  queue.enqueueWriteImage(counts, CL_TRUE, {}, in, photograph.width * sizeof(float), 0,
                          &photograph.counts[needed.y * photograph.width + needed.x]);
  stage("levels", in, counts, levelled, photograph.black, 1 / (photograph.white - photograph.black));
  stage("white_balance", in, levelled, balanced, red, green, blue);
  check(highlights().process_cl(piece, queue(), balanced(), rebuilt(), needed, roi));
  stage("demosaic", half, rebuilt, colour);
  queue.enqueueReadImage(colour, CL_TRUE, {}, half, 0, 0, picture.data());
  return picture;
}

}  // namespace pixel_pipe
