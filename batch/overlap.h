#pragma once

#include <cstddef>
#include <future>
#include <utility>

namespace unclip {

/// Passes `count` items through four stages, which run side by side: `read(index)` makes an item, `survey(item)` and
/// then, on the calling thread, `process(item)` change it, and `write(item)` ends it. Each stage takes the items in
/// order and holds one at a time, so at most four are alive.
void overlap(std::size_t count, auto read, auto survey, auto process, auto write) {
  if (count == 0) return;
  auto reading = std::async(std::launch::deferred, read, std::size_t{0});
  const auto take_and_survey = [&](std::size_t index) {
    auto item = reading.get();
    if (index + 1 < count) reading = std::async(std::launch::async, read, index + 1);
    survey(item);
    return item;
  };
  auto surveying = std::async(std::launch::deferred, take_and_survey, std::size_t{0});
  std::future<void> writing;
  for (std::size_t index = 0; index < count; ++index) {
    auto item = surveying.get();
    if (index + 1 < count) surveying = std::async(std::launch::async, take_and_survey, index + 1);
    process(item);
    if (writing.valid()) writing.get();
    writing = std::async(
        std::launch::async, [&](auto last) { write(last); }, std::move(item));
  }
  writing.get();
}

/// The same, with one item alive at a time.
void one_by_one(std::size_t count, auto read, auto survey, auto process, auto write) {
  for (std::size_t index = 0; index < count; ++index) {
    auto item = read(index);
    survey(item);
    process(item);
    write(item);
  }
}

}  // namespace unclip
