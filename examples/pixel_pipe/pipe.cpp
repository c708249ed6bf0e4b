#include "examples/pixel_pipe/pipe.h"

#include <cstdio>

namespace pixel_pipe {
namespace {

highlights_input input_of(const Photograph& photograph) {
  constexpr std::uint32_t rggb = 0x94949494;
  const float saturation =
      (photograph.white - photograph.black) * (1 / (photograph.white - photograph.black));  // as the levels round it
  const auto [red, green, blue] = photograph.balance;
  return {.hash = reinterpret_cast<std::uintptr_t>(&photograph),  // this host never changes a photograph
          .width = photograph.width,
          .height = photograph.height,
          .filters = rggb,
          .saturation = {saturation, saturation, saturation},
          .balance = {red, green, blue}};
}

}  // namespace

PixelPipe::PixelPipe(std::string name, const std::optional<Gpu>& gpu, const highlights_resources& resources)
    : name_(std::move(name)), gpu_(gpu ? &*gpu : nullptr), piece_(host::new_piece(resources)) {
  if (gpu_) queue_ = cl::CommandQueue(gpu_->context);
}

Picture PixelPipe::run(const Photograph& photograph, const highlights_params& params, highlights_roi roi) {
  const highlights_input input = input_of(photograph);
  highlights().commit_params(piece_.get(), &params, &input);
  if (gpu_) {
    try {
      require_room(roi);
      return run_on_gpu(piece_.get(), photograph, roi, *gpu_, queue_);
    } catch (const std::exception& error) {
      std::printf("%s: goes on on the CPU, since OpenCL failed: %s\n", name_.c_str(), error.what());
      gpu_ = nullptr;
    }
  }
  return run_on_cpu(piece_.get(), photograph, roi);
}

Picture PixelPipe::run_in_strips(const Photograph& photograph, const highlights_params& params, int rows) {
  Picture whole;
  for (int y = 0; y < photograph.height; y += rows) {
    const Picture strip = run(photograph, params, {0, y, photograph.width, std::min(rows, photograph.height - y)});
    whole.insert(whole.end(), strip.begin(), strip.end());
  }
  return whole;
}

unclip_report PixelPipe::report() const {
  unclip_report report = {.size = sizeof report};
  check(highlights().analysis_report(highlights().analysis(piece_.get()), &report));
  return report;
}

void PixelPipe::require_room(highlights_roi roi) {
  highlights_tiling tiling;
  check(highlights().tiling_callback(piece_.get(), queue_(), &tiling));
  const highlights_roi needed = highlights().modify_roi_in(piece_.get(), queue_(), roi);
  const double bytes =
      double{tiling.factor} * sizeof(float) * needed.width * needed.height + static_cast<double>(tiling.overhead);
  if (bytes > static_cast<double>(queue_.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()))
    throw std::runtime_error("the frame may not fit");
}

}  // namespace pixel_pipe
