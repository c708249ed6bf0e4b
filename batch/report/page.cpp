#include "batch/report/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "batch/report/page_text.h"
#include "files/develop/tone.h"
#include "files/develop/upright.h"
#include "files/pictures/jpeg.h"

namespace unclip::batch {
namespace {

constexpr float most_stops = 4;
constexpr float usual_stops = 2;  // by which a card's exposure starts pulled down, at most

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return safe;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i) bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string image(const std::string& jpeg, const std::string& caption) {
  return fmt::format(R"(<img loading="lazy" alt="{}" src="data:image/jpeg;base64,{}">)", caption, base64(jpeg));
}

}  // namespace

// With a pure power for their curve, the browser's brightness filter is a change of exposure.
Pictures encode_pictures(const files::Light& left, const files::Light& right, int orientation,
                         const files::Picture& beside) {
  float peak = 1;
  for (const files::Rgb& colour : right.values()) peak = std::max({peak, colour[0], colour[1], colour[2]});
  const float stops = std::min(std::ceil(std::log2(peak)), most_stops), gain = std::exp2(-stops);
  const auto darkened = [&](files::Light light) {
    for (files::Rgb& colour : light.values()) colour = files::transform(files::diagonal({gain, gain, gain}), colour);
    return files::encode_jpeg(files::upright(files::encode(
                                                 light, page_gamma, [](files::Rgb colour) { return colour; }, 1),
                                             orientation));
  };
  return {darkened(left), darkened(right), files::encode_jpeg(beside), stops};
}

Page::Page(const std::filesystem::path& path, Captions captions)
    : file_(path), stream_(file_.temporary(), std::ios::binary), captions_(std::move(captions)) {
  stream_ << page_head;
}

void Page::add(const Job& job, const Facts& facts, const std::optional<Pictures>& pictures) {
  const std::string name = escaped(job.input.string());
  if (job.status == Status::failed) failures_ += fmt::format("<li><b>{}</b>: {}</li>\n", name, escaped(job.reason));
  if (!pictures) return;
  std::string list;
  for (const auto& [term, value] : facts) list += fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(term), escaped(value));
  const float exposure = 0 - std::min(pictures->stops, usual_stops);
  stream_ << fmt::format(
      page_card, fmt::arg("name", name), fmt::arg("facts", list), fmt::arg("stops", pictures->stops),
      fmt::arg("exposure", exposure), fmt::arg("gamma", page_gamma),
      fmt::arg("gain", std::exp2((pictures->stops + exposure) / page_gamma)),
      fmt::arg("left", image(pictures->left, captions_.left)), fmt::arg("left_caption", captions_.left),
      fmt::arg("right", image(pictures->right, captions_.right)), fmt::arg("right_caption", captions_.right),
      fmt::arg("beside", image(pictures->beside, captions_.beside)), fmt::arg("beside_caption", captions_.beside));
}

void Page::finish(const std::string& summary) {
  stream_ << fmt::format(page_header, escaped(summary), failures_) << page_script;
  stream_.close();
  if (!stream_) file_.fail(std::strerror(errno));
  file_.commit();
}

}  // namespace unclip::batch
