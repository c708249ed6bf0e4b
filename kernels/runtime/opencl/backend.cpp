#include "kernels/runtime/opencl/backend.h"

#include <mutex>

#include "kernels/runtime/opencl/foreign.h"
#include "kernels/runtime/opencl/pinned.h"
#include "kernels/runtime/opencl/programs.h"

namespace unclip::runtime {
namespace {

Owned<cl_context> context_for(const OpenClLibrary& cl, const OpenClDevice& device) {
  if (device.queue) {
    auto* const borrowed = property<cl_context>(cl.clGetCommandQueueInfo, device.queue, CL_QUEUE_CONTEXT);
    check(cl.clRetainContext(borrowed), "clRetainContext");
    return {borrowed, cl.clReleaseContext};
  }
  cl_int status = CL_SUCCESS;
  Owned<cl_context> context(cl.clCreateContext(nullptr, 1, &device.id, nullptr, nullptr, &status), cl.clReleaseContext);
  check(status, "clCreateContext");
  return context;
}

Owned<cl_command_queue> queue_for(const OpenClLibrary& cl, cl_context context, const OpenClDevice& device) {
  if (device.queue) {
    check(cl.clRetainCommandQueue(device.queue), "clRetainCommandQueue");
    return {device.queue, cl.clReleaseCommandQueue};
  }
  cl_int status = CL_SUCCESS;
  Owned<cl_command_queue> queue(cl.clCreateCommandQueue(context, device.id, 0, &status), cl.clReleaseCommandQueue);
  check(status, "clCreateCommandQueue");
  return queue;
}

class OpenClBackend final : public Backend {
 public:
  OpenClBackend(const OpenClDevice& device, int threads)
      : cl_(*opencl_library()),
        is_gpu_(device.info.is_gpu),
        context_(context_for(cl_, device)),
        queue_(queue_for(cl_, context_.get(), device)),
        pinned_(context_.get(), queue_.get(), threads),
        programs_(context_.get(), device) {}

  ~OpenClBackend() override { cl_.clFinish(queue_.get()); }

  bool shares_host_memory() const override { return false; }

  Memory allocate(std::size_t bytes) override {
    cl_int status = CL_SUCCESS;
    cl_mem memory = cl_.clCreateBuffer(context_.get(), CL_MEM_READ_WRITE, bytes, nullptr, &status);
    check(status, "clCreateBuffer");
    return memory;
  }

  void release(Memory memory) noexcept override { cl_.clReleaseMemObject(static_cast<cl_mem>(memory)); }

  void write(Memory target, std::size_t offset, const void* source, Rows rows) override {
    auto* const buffer = static_cast<cl_mem>(target);
    if (is_gpu_ || !is_small_and_whole(rows)) return pinned_.write(buffer, offset, source, rows);
    check(cl_.clEnqueueWriteBuffer(queue_.get(), buffer, CL_TRUE, offset, rows.bytes * rows.count, source, 0, nullptr,
                                   nullptr),
          "an upload");
  }

  void read(Memory source, std::size_t offset, void* target, Rows rows) override {
    auto* const buffer = static_cast<cl_mem>(source);
    if (!is_small_and_whole(rows)) return pinned_.read(buffer, offset, target, rows);
    check(cl_.clEnqueueReadBuffer(queue_.get(), buffer, CL_TRUE, offset, rows.bytes * rows.count, target, 0, nullptr,
                                  nullptr),
          "a download");
  }

  void write(Memory target, const Pieces& pieces) override { pinned_.write(static_cast<cl_mem>(target), 0, pieces); }
  void read(Memory source, const Pieces& pieces) override { pinned_.read(static_cast<cl_mem>(source), 0, pieces); }

  void import_pixels(const ForeignPixels& source, Memory target) override {
    ForeignRectangle(context_.get(), source).copy_to(queue_.get(), static_cast<cl_mem>(target));
  }

  void export_pixels(Memory source, const ForeignPixels& target) override {
    ForeignRectangle(context_.get(), target).copy_from(queue_.get(), static_cast<cl_mem>(source));
  }

  void copy(Memory source, Memory target, std::size_t bytes) override {
    check(cl_.clEnqueueCopyBuffer(queue_.get(), static_cast<cl_mem>(source), static_cast<cl_mem>(target), 0, 0, bytes,
                                  0, nullptr, nullptr),
          "clEnqueueCopyBuffer");
  }

  void clear(Memory memory, std::size_t bytes) override {
    const cl_uint zero = 0;
    const std::size_t whole_words = (bytes + sizeof zero - 1) / sizeof zero * sizeof zero;  // within the footprint
    check(cl_.clEnqueueFillBuffer(queue_.get(), static_cast<cl_mem>(memory), &zero, sizeof zero, 0, whole_words, 0,
                                  nullptr, nullptr),
          "clEnqueueFillBuffer");
  }

  void run(const KernelCall& call) override {
    const std::scoped_lock lock(mutex_);  // a kernel object holds its arguments until it is enqueued
    const auto& [handle, lanes] = programs_.kernel(*call.program, call.name);
    cl_kernel kernel = handle.get();
    const cl_int group = 0;
    cl_uint position = 0;
    check(cl_.clSetKernelArg(kernel, position++, sizeof group, &group), call.name);
    for (const auto& [address, size] : call.arguments) {
      check(cl_.clSetKernelArg(kernel, position++, size, address), call.name);
    }
    const std::size_t total = lanes * call.groups;
    check(cl_.clEnqueueNDRangeKernel(queue_.get(), kernel, 1, nullptr, &total, &lanes, 0, nullptr, nullptr), call.name);
  }

  void finish() override { check(cl_.clFinish(queue_.get()), "clFinish"); }

 private:
  /// Whether the driver may move it by itself. That waits for the queue, but leaves the ring free for other threads.
  /// A device that is no GPU gains little from the ring, and a simulator pays for its memory at every launch.
  bool is_small_and_whole(Rows rows) const {
    const std::size_t most_bytes = is_gpu_ ? 64 << 10 : 1 << 20;
    return rows.bytes * rows.count <= most_bytes && (rows.count == 1 || rows.host_stride == rows.bytes);
  }

  const OpenClLibrary& cl_;
  bool is_gpu_;  // which must not idle while the host waits for an upload
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;
  PinnedRing pinned_;
  std::mutex mutex_;
  OpenClPrograms programs_;
};

}  // namespace

std::unique_ptr<Backend> open_opencl(const OpenClDevice& device, int threads) {
  return std::make_unique<OpenClBackend>(device, threads);
}

}  // namespace unclip::runtime
