#pragma once

#include <gtest/gtest.h>

#include "files/pending_file.h"
#include "files/raw/read_raw.h"
#include "files/tiff/stream.h"
#include "tests/files/scratch.h"

namespace unclip {

/// For DNGs as other writers make them: one uncompressed image, with no more tags than it needs.
class BareDngTest : public testing::Test {
 protected:
  static constexpr int side = 64;

  /// A Bayer frame of `counts_`, which `tags` may turn into another kind.
  void write_bare_dng(files::Tags tags = {}, int channels = 1) const {
    using namespace files;
    write_whole(path_, [&](std::ostream& stream) {
      TiffStream tiff(stream);
      std::string bytes;
      for (const std::uint16_t count : counts_.values()) append_little_endian(bytes, count, 2);
      tags.merge(append_strip(tiff, counts_.width() / channels, counts_.height(), channels, 16, bytes));
      tags.insert({{tag::make, Tag::of_text("Test")},
                   {tag::model, Tag::of_text("Camera")},
                   {tag::dng_version, Tag::of(Tag::uint8, {1, 4, 0, 0})},
                   {tag::compression, Tag::of(Tag::uint16, {1})},
                   {tag::photometric, Tag::of(Tag::uint16, {channels == 1 ? 32803.0 : 34892.0})}});
      if (channels == 1) {
        tags.insert({{tag::filter_period, Tag::of(Tag::uint16, {2, 2})},
                     {tag::filter_pattern, Tag::of(Tag::uint8, {0, 1, 1, 2})}});
      }
      tiff.finish(tags);
    });
  }

  files::Raw read_with(files::Tags tags, int channels = 1) const {
    write_bare_dng(std::move(tags), channels);
    return files::read_raw(path_);
  }

  std::string refusal() const {
    try {
      files::read_raw(path_);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "it was read";
  }

  Plane<std::uint16_t> counts_ = {side, side, 1000};
  const Scratch scratch_;
  const std::filesystem::path path_ = scratch_ / "frame.dng";
};

}  // namespace unclip
