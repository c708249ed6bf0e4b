#include "batch/report/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "batch/report/page_text.h"
#include "files/names.h"

namespace unclip::batch {
namespace {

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

std::string image(const std::string& jpeg, const std::string& caption, const std::string& attributes = "") {
  return fmt::format(R"(<img loading="lazy" alt="{}" {}src="data:image/jpeg;base64,{}">)", caption, attributes,
                     base64(jpeg));
}

std::string figure_of(const CloseUp& close_up, const Page::Captions& captions) {
  const std::string size = fmt::format(R"(width="{0}" height="{0}" )", close_up.side);
  return fmt::format("<figure><div>{}{}</div><figcaption>{} and {}, at 100%</figcaption></figure>",
                     image(close_up.left, captions.left, size), image(close_up.right, captions.right, size),
                     captions.left, files::lower_case(captions.right));
}

std::string article_of(const std::string& name, const Card& card, const Pictures& pictures,
                       const Page::Captions& captions) {
  std::string facts, doubts, close_ups;
  for (const auto& [term, value] : card.facts)
    facts += fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(term), escaped(value));
  for (const std::string& doubt : card.doubts)
    doubts += fmt::format(R"(<p class="doubt">Deserves a look. {}</p>)", escaped(doubt));
  for (const CloseUp& close_up : pictures.close_ups) close_ups += figure_of(close_up, captions);
  const float exposure = 0 - std::min(pictures.stops, usual_stops);
  return fmt::format(
      page_card, fmt::arg("name", name), fmt::arg("facts", facts), fmt::arg("doubts", doubts),
      fmt::arg("close_ups", close_ups), fmt::arg("stops", pictures.stops), fmt::arg("exposure", exposure),
      fmt::arg("gamma", page_gamma), fmt::arg("gain", std::exp2((pictures.stops + exposure) / page_gamma)),
      fmt::arg("left", image(pictures.left, captions.left)), fmt::arg("left_caption", captions.left),
      fmt::arg("right", image(pictures.right, captions.right)), fmt::arg("right_caption", captions.right),
      fmt::arg("beside", image(pictures.beside, captions.beside)), fmt::arg("beside_caption", captions.beside));
}

std::string table_of(const std::vector<std::vector<std::string>>& rows) {
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    text += "<tr>";
    for (const std::string& cell : row)
      text += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", escaped(cell));
    text += "</tr>\n";
  }
  return rows.empty() ? "" : "<table>\n" + text + "</table>\n";
}

}  // namespace

Page::Page(const std::filesystem::path& path, Captions captions)
    : path_(path),
      spool_file_(path),
      spool_(spool_file_.temporary(), std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc),
      captions_(std::move(captions)) {}

void Page::add(const Job& job, const Card& card) {
  const std::string name = escaped(job.input.string());
  if (job.status == Status::failed) failures_ += fmt::format("<li><b>{}</b>: {}</li>\n", name, escaped(job.reason));
  if (!card.pictures) return;
  const std::string article = article_of(name, card, *card.pictures, captions_);
  cards_.push_back({card.rank, spool_.tellp(), article.size()});
  if (spool_ && !(spool_ << article << std::flush)) spool_error_ = errno;
  doubtful_count_ += !card.doubts.empty();
}

void Page::finish(const std::string& summary, const std::vector<std::vector<std::string>>& table) {
  if (!spool_) spool_file_.fail(std::strerror(spool_error_));
  std::ranges::stable_sort(cards_, std::greater(), &Spooled::rank);
  files::write_whole(path_, [&](std::ostream& stream) {
    stream << page_head
           << fmt::format(page_header, fmt::arg("summary", escaped(summary)), fmt::arg("failures", failures_),
                          fmt::arg("doubtful", doubtful_count_),
                          fmt::arg("hidden", doubtful_count_ > 0 ? "" : "hidden"));
    for (const Spooled& card : cards_) {
      std::string article(card.bytes, ' ');
      if (!spool_.seekg(card.start).read(article.data(), std::ssize(article))) spool_file_.fail(std::strerror(errno));
      stream << article;
    }
    stream << table_of(table) << "</html>\n";
  });
}

}  // namespace unclip::batch
