// The decisions of `--device auto`.
#pragma once

namespace unclip {

inline constexpr double gpu_opening_seconds = 0.5;  // the driver, a context, and the kernels from the cache

/// How long the CPU may work on one file before the GPU is opened for the `files_after` it, of which there are some.
/// If they are as slow, the GPU is ready with half of them to go, and the batch never ends up waiting for it.
constexpr double patience(int files_after) { return 2 * gpu_opening_seconds / files_after; }

/// What a device has reconstructed so far.
struct Pace {
  double seconds = 0, photosites = 0;
};

/// An open GPU gets a trial, and then the work for as long as it has been the quicker.
constexpr bool prefers_gpu(Pace cpu, Pace gpu) { return gpu.seconds * cpu.photosites <= cpu.seconds * gpu.photosites; }

}  // namespace unclip
