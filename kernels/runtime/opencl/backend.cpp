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
    if (PinnedBlock::suits(rows)) return pinned_.write(static_cast<cl_mem>(target), offset, source, rows);
    check(transfer(cl_.clEnqueueWriteBuffer, cl_.clEnqueueWriteBufferRect, target, offset, source, rows), "an upload");
  }

  void read(Memory source, std::size_t offset, void* target, Rows rows) override {
    if (PinnedBlock::suits(rows)) return pinned_.read(static_cast<cl_mem>(source), offset, target, rows);
    check(transfer(cl_.clEnqueueReadBuffer, cl_.clEnqueueReadBufferRect, source, offset, target, rows), "a download");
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
  template <class Linear, class Rectangular, class Host>
  cl_int transfer(Linear linear, Rectangular rectangular, Memory memory, std::size_t offset, Host* host, Rows rows) {
    auto* const buffer = static_cast<cl_mem>(memory);
    if (rows.host_stride == rows.bytes) {
      return linear(queue_.get(), buffer, CL_TRUE, offset, rows.bytes * rows.count, host, 0, nullptr, nullptr);
    }
    const Triple buffer_origin = {offset, 0, 0}, host_origin = {0, 0, 0}, extent = {rows.bytes, rows.count, 1};
    return rectangular(queue_.get(), buffer, CL_TRUE, buffer_origin.data(), host_origin.data(), extent.data(),
                       rows.bytes, 0, rows.host_stride, 0, host, 0, nullptr, nullptr);
  }

  const OpenClLibrary& cl_;
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;
  PinnedBlock pinned_;
  std::mutex mutex_;
  OpenClPrograms programs_;
};

}  // namespace

std::unique_ptr<Backend> open_opencl(const OpenClDevice& device, int threads) {
  return std::make_unique<OpenClBackend>(device, threads);
}

}  // namespace unclip::runtime
