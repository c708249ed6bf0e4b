#include <gtest/gtest.h>

#include <numeric>

#include "kernels/runtime/buffer.h"
#include "kernels/runtime/opencl/backend.h"
#include "tests/files/scratch.h"
#include "tests/support/devices.h"

namespace unclip::testing {

using namespace runtime;

namespace {

namespace fs = std::filesystem;

std::string_view answer_source() { return "kernel void answer(int group, global int* out) { *out = ANSWER; }"; }
constexpr Program says_seven = {answer_source, "-DANSWER=7", 1}, says_nine = {answer_source, "-DANSWER=9", 1};

class KernelCache : public ::testing::Test {
 protected:
  KernelCache() {
    device_.info.is_gpu = true;  // only GPUs use the cache
    setenv(variable, scratch_.path().c_str(), 1);
  }
  ~KernelCache() override { setenv(variable, former_.c_str(), 1); }

  /// Runs the program in a new context.
  int answer(const Program& program) const {
    const std::unique_ptr<Backend> backend = open_opencl(device_, 1);
    int result = 0;
    const Backend::Memory memory = backend->allocate(sizeof result);
    const std::array arguments = {KernelCall::Argument{&memory, sizeof memory}};
    backend->run({&program, "answer", 1, arguments, {}});
    backend->read(memory, 0, &result, {sizeof result});
    backend->release(memory);
    return result;
  }

  Names entries() const { return names_in(scratch_ / "unclip"); }
  fs::path first_entry() const { return scratch_ / "unclip" / *entries().begin(); }

  static constexpr const char* variable = "XDG_CACHE_HOME";
  OpenClDevice device_ = find_opencl_devices().at(0);  // first, as the driver looks for its own cache when it starts
  const std::string former_ = std::getenv(variable) ? std::getenv(variable) : "";
  const Scratch scratch_;
};

TEST_F(KernelCache, CompilesOnceForEachDriverAndOptions) {
  EXPECT_EQ(answer(says_seven), 7);
  ASSERT_EQ(entries().size(), 1);
  const fs::path entry = first_entry();
  fs::create_hard_link(entry, scratch_ / "original");
  EXPECT_EQ(answer(says_seven), 7);
  EXPECT_TRUE(fs::equivalent(entry, scratch_ / "original")) << "it was compiled and stored again";

  EXPECT_EQ(answer(says_nine), 9);
  device_.driver += " updated";
  EXPECT_EQ(answer(says_seven), 7);
  EXPECT_EQ(entries().size(), 3);
}

TEST_F(KernelCache, ReplacesAnEntryThatIsDamagedOrForeign) {
  answer(says_nine);
  const std::string foreign = contents_of(first_entry());
  fs::remove(first_entry());
  answer(says_seven);
  const std::string whole = contents_of(first_entry());
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& bad : {foreign, flipped, whole.substr(0, whole.size() / 2), std::string()}) {
    write_file(first_entry(), bad);
    EXPECT_EQ(answer(says_seven), 7);
    EXPECT_FALSE(contents_of(first_entry()) == bad);
  }
}

TEST_F(KernelCache, IsNotNeeded) {
  write_file(scratch_ / "unclip", "a file in the folder's place");
  EXPECT_EQ(answer(says_seven), 7);
  EXPECT_EQ(names_in(scratch_.path()), Names{"unclip"});
}

TEST(LargeTransfers, KeepManyArraysThatGoRoundTheRingTwice) {
  Device& device = shared_device<OnOpenCl>();
  const auto array = [](int index) {
    std::vector<int> values(index % 5 == 0 ? 1'300'001 : 20'011 * index);
    std::iota(values.begin(), values.end(), 1000 * index);
    return values;
  };
  std::vector<Buffer<int>> buffers;
  buffers.reserve(21);
  for (int index = 0; index < 21; ++index) buffers.emplace_back(device, array(index));
  for (int index = 0; index < 21; ++index) ASSERT_TRUE(buffers[index].download() == array(index)) << index;
}

TEST(LargeTransfers, KeepTheRowsOfAPlaneThatTakesSeveralBands) {
  constexpr std::size_t width = 2999, stride = 3010, height = 1500, first = 5;
  const Rows rows = {width * sizeof(int), height, stride * sizeof(int)};
  std::vector<int> sent(stride * height), received(sent.size(), -1);
  std::iota(sent.begin(), sent.end(), 0);
  auto buffer = Buffer<int>::zeros(shared_device<OnOpenCl>(), first + width * height);
  buffer.upload(sent.data(), rows, first);
  buffer.download(received.data(), rows, first);
  const std::vector<int> packed = buffer.download();
  for (std::size_t i = 0; i < sent.size(); ++i) {
    const std::size_t x = i % stride, y = i / stride;
    ASSERT_EQ(received[i], x < width ? sent[i] : -1);
    ASSERT_TRUE(x >= width || packed[first + y * width + x] == sent[i]);
  }
}

}  // namespace
}  // namespace unclip::testing
