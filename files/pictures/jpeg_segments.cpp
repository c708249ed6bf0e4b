#include "files/pictures/jpeg_segments.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "files/sidecars/xmp.h"
#include "kernels/finish/types.h"

namespace unclip::files {
namespace {

using namespace std::string_literals;

constexpr int first_application = 0xFFE1, second_application = 0xFFE2;
constexpr std::string_view gain_map_space =
    R"(xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0")";

std::string big_endian(int size, std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values) {
    for (int i = size - 1; i >= 0; --i) bytes += static_cast<char>(value >> 8 * i);
  }
  return bytes;
}

std::string segment(std::size_t marker, const std::string& name, const std::string& body) {
  if (body.empty()) return "";
  const std::size_t length = 2 + name.size() + 1 + body.size();
  if (length > UINT16_MAX) throw std::runtime_error("its metadata are too long for a JPEG file");
  return big_endian(2, {marker, length}) + name + '\0' + body;
}

std::string xmp_segment(const std::string& xmp) {
  return segment(first_application, "http://ns.adobe.com/xap/1.0/", xmp);
}

/// It begins with two versions, both 0.
std::string iso_segment(const std::string& body) {
  return segment(second_application, "urn:iso:std:iso:ts:21496:-1", big_endian(2, {0, 0}) + body);
}

/// A TIFF directory of three tags: the version, the number of pictures, and an entry for each.
std::string multi_picture_segment(std::size_t place, std::size_t primary_bytes, std::size_t gain_map_bytes) {
  constexpr std::size_t primary_kind = 0x030000, entries_offset = 50, entries_bytes = 32;
  const std::size_t origin = place + 8;  // of all offsets: after the marker, the length and the name
  const auto entry = [](std::size_t number, Tag::Type type, std::size_t count, const std::string& value) {
    return big_endian(2, {number, type}) + big_endian(4, {count}) + value;
  };
  return segment(second_application, "MPF",
                 "MM" + big_endian(2, {42, 0, 8, 3}) + entry(0xB000, Tag::undefined, 4, "0100") +
                     entry(0xB001, Tag::uint32, 1, big_endian(4, {2})) +
                     entry(0xB002, Tag::undefined, entries_bytes, big_endian(4, {entries_offset, 0})) +
                     big_endian(4, {primary_kind, primary_bytes, 0, 0, 0, gain_map_bytes, primary_bytes - origin, 0}));
}

std::string fraction(float value) {
  constexpr std::size_t denominator = 1024;
  return big_endian(4, {static_cast<std::size_t>(std::lround(value * denominator)), denominator});
}

float stops_of_code(int code) {
  return finishing::least_gain_stops + static_cast<float>(code) / finishing::codes_per_stop;
}

/// The headroom with which a screen shows the whole gain. One with less scales every gain down, so glints do not count.
float capacity_of(const Picture& gain_map) {
  constexpr std::size_t pixels_to_a_glint = 2000;
  constexpr float least_capacity = 0.25F;
  std::array<std::size_t, 256> counts{};
  for (const Pixel& codes : gain_map.values()) ++counts[std::ranges::max(codes)];
  int code = 255;
  for (std::size_t above = counts[code]; above <= gain_map.values().size() / pixels_to_a_glint;)
    above += counts[--code];
  return std::max(stops_of_code(code), least_capacity);
}

}  // namespace

std::string label_segments(const PictureLabel& label) {
  return segment(first_application, "Exif\0"s, label.exif) + xmp_segment(label.xmp) +
         (label.icc_profile.empty() ? "" : segment(second_application, "ICC_PROFILE", "\1\1" + label.icc_profile));
}

std::string primary_segments(PictureLabel label, std::size_t place, std::size_t own_bytes, std::size_t gain_map_bytes) {
  constexpr auto directory = R"(<rdf:Description rdf:about="" {}
  xmlns:Container="http://ns.google.com/photos/1.0/container/" xmlns:Item="http://ns.google.com/photos/1.0/container/item/">
 <Container:Directory><rdf:Seq>
  <rdf:li rdf:parseType="Resource"><Container:Item Item:Semantic="Primary" Item:Mime="image/jpeg"/></rdf:li>
  <rdf:li rdf:parseType="Resource"><Container:Item Item:Semantic="GainMap" Item:Mime="image/jpeg" Item:Length="{}"/></rdf:li>
 </rdf:Seq></Container:Directory>
</rdf:Description>)";
  Xmp xmp = Xmp::of_description(fmt::format(directory, gain_map_space, gain_map_bytes));
  if (!label.xmp.empty()) xmp.set_labels(Xmp(label.xmp).labels());
  label.xmp = xmp.text();
  const std::string others = label_segments(label) + iso_segment("");
  const std::size_t primary_bytes = own_bytes + others.size() + multi_picture_segment(0, 0, 0).size();
  return others + multi_picture_segment(place + others.size(), primary_bytes, gain_map_bytes);
}

std::string gain_map_segments(const Picture& gain_map) {
  constexpr auto description = R"(<rdf:Description rdf:about="" {0} hdrgm:GainMapMin="{1}" hdrgm:GainMapMax="{2}"
  hdrgm:Gamma="1" hdrgm:OffsetSDR="{3}" hdrgm:OffsetHDR="{3}" hdrgm:HDRCapacityMin="0" hdrgm:HDRCapacityMax="{4}"
  hdrgm:BaseRenditionIsHDR="False"/>)";
  constexpr char in_primarys_colour_space = 0x40;
  const float least = stops_of_code(0), most = stops_of_code(255), offset = finishing::gain_offset;
  const float capacity = capacity_of(gain_map);
  std::string iso(1, in_primarys_colour_space);
  for (const float value : {0.0F, capacity, least, most, 1.0F, offset, offset}) iso += fraction(value);
  return xmp_segment(
             Xmp::of_description(fmt::format(description, gain_map_space, least, most, offset, capacity)).text()) +
         iso_segment(iso);
}

}  // namespace unclip::files
