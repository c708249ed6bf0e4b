// A host's own context, queue, buffers and images.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <cstring>

#include "kernels/runtime/opencl/backend.h"
#include "tests/support/host.h"

namespace unclip::testing {

using namespace runtime;

namespace {

class OpenClHost {
 public:
  OpenClHost()
      : id_(find_opencl_devices().at(0).id),
        context_(cl_.clCreateContext(nullptr, 1, &id_, nullptr, nullptr, nullptr), cl_.clReleaseContext),
        queue_(new_queue(0)),
        device_(open_device({.queue = queue_.get()})) {}

  unclip_device* device() const { return device_.get(); }

  Owned<cl_command_queue> new_queue(cl_command_queue_properties traits) const {
    return {cl_.clCreateCommandQueue(context_.get(), id_, traits, nullptr), cl_.clReleaseCommandQueue};
  }

  /// An image when `order` is given.
  Owned<cl_mem> hold(std::vector<float> values, std::size_t width = 0, cl_channel_order order = 0,
                     cl_channel_type type = CL_FLOAT) const {
    if (order == 0) {
      return {cl_.clCreateBuffer(context_.get(), CL_MEM_COPY_HOST_PTR, sizeof(float) * values.size(), values.data(),
                                 nullptr),
              cl_.clReleaseMemObject};
    }
    static const auto create_image =
        reinterpret_cast<decltype(&clCreateImage)>(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clCreateImage"));
    const cl_image_format format = {order, type};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width,
                                 values.size() * (type == CL_FLOAT ? 1 : 2) / width / (order == CL_RGBA ? 4 : 1)};
    return {create_image(context_.get(), CL_MEM_COPY_HOST_PTR, &format, &shape, values.data(), nullptr),
            cl_.clReleaseMemObject};
  }

  std::vector<float> read(const Owned<cl_mem>& memory, std::size_t count, Triple image_extent = {}) const {
    std::vector<float> values(count);
    const Owned<cl_mem> packed = hold(values);
    const bool is_image = image_extent[0] > 0;
    if (is_image)
      cl_.clEnqueueCopyImageToBuffer(queue_.get(), memory.get(), packed.get(), Triple{}.data(), image_extent.data(), 0,
                                     0, nullptr, nullptr);
    cl_.clEnqueueReadBuffer(queue_.get(), (is_image ? packed : memory).get(), CL_TRUE, 0, sizeof(float) * count,
                            values.data(), 0, nullptr, nullptr);
    return values;
  }

 private:
  const OpenClLibrary& cl_ = *opencl_library();
  cl_device_id id_;
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;
  DeviceHandle device_;
};

const OpenClHost& host() {
  static const OpenClHost* const shared = new OpenClHost;
  return *shared;
}

using AnalysisHandle = std::unique_ptr<unclip_analysis, decltype(&unclip_analysis_free)>;

AnalysisHandle analyse_in_host(const unclip_sensor& sensor, const unclip_view& frame) {
  unclip_analysis* analysis = nullptr;
  EXPECT_EQ(unclip_analyse(host().device(), &sensor, &frame, nullptr, &analysis), UNCLIP_OK) << unclip_error_message();
  return {analysis, unclip_analysis_free};
}

// The frame lies at (3, 2) in a larger plane of sevens.
constexpr int frame_width = 44, frame_height = 34, plane_width = 50, plane_height = 39;

std::vector<float> in_plane(const std::vector<float>& frame) {
  std::vector<float> plane(plane_width * plane_height, 7);
  for (int y = 0; y < frame_height; ++y)
    std::copy_n(&frame[y * frame_width], frame_width, &plane[(y + 2) * plane_width + 3]);
  return plane;
}

unclip_view view_in_plane(const Shot& shot, const Owned<cl_mem>& plane) {
  return {sizeof(unclip_view),
          nullptr,
          shot.camera.x,
          shot.camera.y,
          frame_width,
          frame_height,
          plane_width * sizeof(float),
          1,
          plane.get(),
          3,
          2};
}

TEST(OpenClMemory, BuffersAndImagesGiveTheBitsThatHostMemoryGives) {
  const Shot shot = shoot_glow({.width = frame_width, .height = frame_height, .x = 5, .y = 8});
  const std::vector<float> readings = in_plane(shot.readings), expected = in_plane(rebuild(shot, host().device()));
  ASSERT_NE(readings, expected);
  for (const cl_channel_order order : {0, CL_R}) {
    const Triple extent = order ? Triple{plane_width, plane_height, 1} : Triple{};
    const auto in = host().hold(readings, plane_width, order),
               out = host().hold(std::vector<float>(readings.size(), 7), plane_width, order);
    const unclip_view input = view_in_plane(shot, in);
    const AnalysisHandle analysis = analyse_in_host(shot.sensor, input);
    unclip_view top = view_in_plane(shot, out), bottom = top;
    top.height = 13;
    bottom.y += 13, bottom.row += 13, bottom.height -= 13;
    for (const unclip_view& tile : {top, bottom})
      ASSERT_EQ(unclip_render(analysis.get(), nullptr, &input, &tile), UNCLIP_OK);

    EXPECT_TRUE(same_bits(host().read(out, readings.size(), extent), expected));
    EXPECT_TRUE(same_bits(host().read(in, readings.size(), extent), readings));
    auto report = blank<unclip_report>();
    unclip_analysis_report(analysis.get(), &report);
    EXPECT_EQ(report.render_downloaded_bytes, 2 * sizeof(int));  // the two peaks
  }
}

TEST(OpenClMemory, TakesAnUnclippedImageOfFourChannelsAndAMask) {
  std::vector<float> pixels(4 * 8 * 6);
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<float>(i) / 200;
  const auto in = host().hold(pixels, 8, CL_RGBA), out = host().hold(std::vector<float>(pixels.size()), 8, CL_RGBA),
             mask = host().hold(std::vector<float>(8 * 6, 7));
  unclip_view input = {.size = sizeof input, .width = 8, .height = 6, .channels = 4, .cl_memory = in.get()},
              output = input;
  output.cl_memory = out.get();
  const AnalysisHandle analysis = analyse_in_host({.size = sizeof(unclip_sensor), .clip = {1, 1, 1}}, input);
  ASSERT_EQ(unclip_render(analysis.get(), nullptr, &input, &output), UNCLIP_OK);
  EXPECT_TRUE(same_bits(host().read(out, pixels.size(), {8, 6, 1}), pixels));
  output.cl_memory = mask.get(), output.channels = 1;
  ASSERT_EQ(unclip_render_mask(analysis.get(), &output), UNCLIP_OK);
  EXPECT_EQ(host().read(mask, 8 * 6), std::vector<float>(8 * 6));
}

TEST(OpenClMemory, CountsGiveTheirLevelsAndHaveTheirHolesFilled) {
  constexpr int width = 96, height = 64, dead = height / 2 * width + width / 2;
  const Shot shot = shoot_glow();
  std::vector<std::uint16_t> counts;
  counts.reserve(shot.readings.size());
  for (const float reading : shot.readings) counts.push_back(static_cast<std::uint16_t>(200 + 3000 * reading));
  std::vector<float> whole(counts.size() / 2), holed(whole.size());  // two counts in each
  std::memcpy(whole.data(), counts.data(), sizeof(float) * whole.size());
  counts[dead] = 200;
  std::memcpy(holed.data(), counts.data(), sizeof(float) * holed.size());
  const unclip_counts known = {sizeof known, 1, {200, 200, 200}, {4095, 4095, 4095}};
  for (const cl_channel_order order : {0, CL_R}) {
    const auto memory = host().hold(holed, width, order, CL_UNSIGNED_INT16);
    const unclip_view frame = {.size = sizeof frame, .width = width, .height = height, .cl_memory = memory.get()};
    auto levels = blank<unclip_levels>();
    ASSERT_EQ(unclip_find_levels(host().device(), &shot.sensor, &known, &frame, &levels), UNCLIP_OK)
        << unclip_error_message();
    EXPECT_EQ(std::to_array(levels.clip), (Light{3200, 3200, 3200}));
    EXPECT_TRUE(same_bits(host().read(memory, whole.size(), order ? Triple{width, height, 1} : Triple{}), whole));
  }
}

TEST(OpenClMemory, ThatDoesNotHoldTheViewIsRefused) {
  const Shot shot = shoot_glow({.width = frame_width, .height = frame_height});
  const auto expect_refusal = [&](unclip_device* device, const Owned<cl_mem>& memory, const char* cause) {
    const unclip_view frame = view_in_plane(shot, memory);
    unclip_analysis* analysis = nullptr;
    EXPECT_EQ(unclip_analyse(device, &shot.sensor, &frame, nullptr, &analysis), UNCLIP_INVALID_ARGUMENT);
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, cause, unclip_error_message());
  };
  expect_refusal(host().device(), host().hold(shot.readings), "too small");
  expect_refusal(host().device(), host().hold(shot.readings, frame_width, CL_R), "too small");
  expect_refusal(host().device(), host().hold(shot.readings, 11, CL_RGBA), "CL_R for 1 channel");
  expect_refusal(opencl(), host().hold(in_plane(shot.readings)), "another context");
}

TEST(OpenClMemory, AQueueOutOfOrderIsRefused) {
  EXPECT_THROW(open_device({.queue = host().new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE).get()}),
               std::runtime_error);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "in order", unclip_error_message());
}

TEST(OpenClMemory, AQueueMayBeReleasedBeforeItsDevice) {
  const DeviceHandle device = open_device({.queue = host().new_queue(0).get()});
  const Shot shot = shoot({.width = 8, .height = 8}, [](float, float) { return Light{0.5F, 0.5F, 0.5F}; });
  EXPECT_TRUE(same_bits(rebuild(shot, device.get()), shot.readings));
}

}  // namespace
}  // namespace unclip::testing
