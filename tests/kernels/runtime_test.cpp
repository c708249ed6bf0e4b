#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "kernels/dialect.h"
#include "kernels/runtime/cpu/backend.h"
#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/launch.h"
#include "tests/support/devices.h"

namespace unclip {

namespace kernels {
std::string_view probe_source();
}

namespace kernels::probe {
using namespace dialect;
constexpr Program program = {probe_source, "", 64};
#include "tests/kernels/probe.cl"
//
#include "generated/probe_arguments.inc"
}  // namespace kernels::probe

namespace testing {
namespace {

template <class Backend>
class Runtime : public ::testing::Test {
 protected:
  Device& device_ = shared_device<Backend>();
};
using Backends = ::testing::Types<OnCpu, OnOpenCl>;
TYPED_TEST_SUITE(Runtime, Backends, );

TYPED_TEST(Runtime, RunsEachItemOnceAndCountsTheTraffic) {
  const Traffic before = this->device_.traffic();
  Buffer<float> values(this->device_, std::vector<float>(601, 1));
  launch(this->device_, items(600), kernels::probe::AddIndex{.count = 600, .scale = 2.0F, .values = values});
  const std::vector<float> result = values.download();
  for (int i = 0; i < 600; ++i) ASSERT_EQ(result[i], 1 + 2 * i);
  EXPECT_EQ(result[600], 1);

  const Traffic after = this->device_.traffic();
  EXPECT_EQ(after.launches - before.launches, 1);
  EXPECT_EQ(after.uploaded_bytes - before.uploaded_bytes, 601 * sizeof(float));
  EXPECT_EQ(after.downloaded_bytes - before.downloaded_bytes, 601 * sizeof(float));
}

TYPED_TEST(Runtime, SharesLocalMemoryWithinAGroup) {
  std::vector<int> numbers(450);
  std::iota(numbers.begin(), numbers.end(), -7);
  Buffer<int> values(this->device_, numbers), least = Buffer<int>::zeros(this->device_, 1);
  launch(this->device_, {3}, kernels::probe::TransposeBlocks{.values = values, .least = least});
  const std::vector<int> result = values.clone().download();
  for (int i = 0; i < 450; ++i) ASSERT_EQ(result[i], numbers[i / 150 * 150 + i % 5 * 30 + i % 150 / 5]);
  EXPECT_EQ(least.download().front(), -7);
}

TYPED_TEST(Runtime, MovesRowsWithoutTouchingTheirPadding) {
  const std::vector<int> padded = {1, 2, 0, 3, 4, 0};
  Buffer<int> packed(this->device_, 4);
  packed.upload(padded.data(), {2 * sizeof(int), 2, 3 * sizeof(int)});
  EXPECT_EQ(packed.download(), (std::vector{1, 2, 3, 4}));
  std::vector<int> wide(8, 9);
  packed.download(wide.data(), {2 * sizeof(int), 2, 4 * sizeof(int)});
  EXPECT_EQ(wide, (std::vector{1, 2, 9, 9, 3, 4, 9, 9}));
  EXPECT_THROW(packed.upload(padded), std::out_of_range);
}

TYPED_TEST(Runtime, KeepsToItsMemoryLimit) {
  Device device({.name = TypeParam::name, .memory_limit = 4096});
  {
    const Buffer<char> first(device, 3000);
    EXPECT_THROW(Buffer<char>(device, 2000), OutOfMemory);
  }
  const Buffer<char> second(device, 4096);
  EXPECT_EQ(device.memory().peak(), 4096);
  EXPECT_EQ(device.memory().available(), 0);
}

TYPED_TEST(Runtime, RefusesABufferOfAnotherDevice) {
  Device other({.name = "cpu"});
  Buffer<float> values(other, 1);
  EXPECT_THROW(launch(this->device_, {1}, kernels::probe::AddIndex{.count = 1, .scale = 1.0F, .values = values}),
               std::invalid_argument);
}

TEST(MemoryPool, LendsALargerSpareWithinTheAllowedExcess) {
  constexpr std::size_t unit = 8 << 20;  // the CPU keeps no small blocks
  const std::unique_ptr<Backend> cpu = runtime::open_cpu(1, InstructionSet::baseline);
  MemoryPool pool(*cpu, 100 * unit, 3 * unit);
  const std::array spares = {pool.take(8 * unit), pool.take(8 * unit)};
  for (const Backend::Memory spare : spares) pool.give_back(spare, 8 * unit);

  const Backend::Memory first = pool.take(6 * unit), second = pool.take(6 * unit);
  EXPECT_EQ(first, spares[0]);
  EXPECT_NE(second, spares[1]);
  EXPECT_EQ(pool.in_use(), 12 * unit);
  pool.give_back(first, 6 * unit);
  pool.give_back(second, 6 * unit);
  const std::array again = {pool.take(8 * unit), pool.take(8 * unit)};
  EXPECT_TRUE(std::ranges::is_permutation(again, spares));
  for (const Backend::Memory block : again) pool.give_back(block, 8 * unit);
}

TEST(SpareHostMemory, KeepsABlockWithItsContentForASimilarOne) {
  const SpareHostMemory spares;
  HostArray<int>(100'000, 7).clear();
  const HostArray<int> far_smaller(30'000, 1), larger(100'001, 2), similar(60'000);
  EXPECT_EQ(std::ranges::count(similar, 7), 60'000);
}

TEST(ParallelFor, CoversTheRangeOnceAndPassesAnExceptionOn) {
  std::vector<int> visits(1000);
  parallel_for(3, 1000, 7, [&](int first, int last, int) {
    for (int i = first; i < last; ++i) ++visits[i];
  });
  EXPECT_EQ(visits, std::vector(1000, 1));
  const auto fail_at_the_end = [](int, int last, int) {
    if (last == 1000) throw std::range_error("the end");
  };
  EXPECT_THROW(parallel_for(3, 1000, 7, fail_at_the_end), std::range_error);
}

}  // namespace
}  // namespace testing
}  // namespace unclip
