#pragma once

#include <string>

#include "examples/pixel_pipe/stages.h"

namespace pixel_pipe {

/// One of an editor's pipes, such as its preview or an export. It has its own queue and its own piece of the module.
class PixelPipe {
 public:
  /// `gpu` must outlive it.
  PixelPipe(std::string name, const std::optional<Gpu>& gpu, const highlights_resources& resources = {});

  /// On the GPU while that works. After a failure there it says so, and goes on on the CPU.
  Picture run(const Photograph& photograph, const highlights_params& params, highlights_roi roi);

  /// The same picture of the whole frame, in strips of `rows`.
  Picture run_in_strips(const Photograph& photograph, const highlights_params& params, int rows);

  bool is_on_gpu() const { return gpu_ != nullptr; }
  unclip_report report() const;

 private:
  void require_room(highlights_roi roi);

  std::string name_;
  const Gpu* gpu_;
  cl::CommandQueue queue_;
  host::Piece piece_;
};

}  // namespace pixel_pipe
