#include "files/sidecars/editor_levels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "files/names.h"
#include "files/sidecars/editor_files.h"
#include "files/sidecars/small_file.h"

namespace unclip::files {
namespace {

constexpr float most_level_stops = 0.7F;  // a level further off is for another bit depth

/// A camera has a level for each of its modes. That of the file's mode lies nearest to the declared white.
float stops_to_nearest(const Raw& raw, const std::vector<float>& whites) {
  std::optional<float> nearest;
  for (const float white : whites) {
    const float stops = std::log2(raw.span() / (white - raw.black.highest()));
    if (std::abs(stops) < std::abs(nearest.value_or(most_level_stops))) nearest = stops;
  }
  return nearest.value_or(0);
}

bool is_named(const Raw& raw, const std::string& name) {
  const std::string wanted = lower_case(name);
  return wanted == lower_case(raw.camera.unique_model) ||
         wanted == lower_case(raw.camera.make + " " + raw.camera.model);
}

int iso_of(const Raw& raw) {
  return static_cast<int>(std::fmin(std::fabs(number_in(raw.metadata.exif, tag::iso, 0)), 1e7));
}

bool is_entry_of(const Raw& raw, pugi::xml_node camera) {
  const auto names = [&](pugi::xml_node node, const char* model) {
    return is_named(raw, fmt::format("{} {}", node.attribute("make").value(), model));
  };
  bool is_it = names(camera, camera.attribute("model").value()) ||
               names(camera.child("ID"), camera.child("ID").attribute("model").value());
  for (const pugi::xml_node alias : camera.child("Aliases").children())
    is_it = is_it || names(camera, alias.text().get());
  return is_it;
}

/// The sensor for this ISO, or else the one for all others.
float white_at(pugi::xml_node camera, int iso) {
  float usual = 0;
  for (const pugi::xml_node sensor : camera.children("Sensor")) {
    const int least = sensor.attribute("iso_min").as_int(), most = sensor.attribute("iso_max").as_int();
    const std::string list = sensor.attribute("iso_list").value();
    if (least == 0 && most == 0 && list.empty()) {
      usual = sensor.attribute("white").as_float();
    } else if (list.empty() ? iso >= least && (most == 0 || iso <= most)
                            : (" " + list + " ").find(fmt::format(" {} ", iso)) != std::string::npos) {
      return sensor.attribute("white").as_float();
    }
  }
  return usual;
}

/// `white` is one level, one for each colour, or such levels by ISO. Green's stands for all.
float white_at(const nlohmann::json& white, int iso) {
  const nlohmann::json* levels = &white;
  int least_distance = INT32_MAX;
  for (const nlohmann::json& entry : white) {
    if (!entry.is_object()) continue;
    for (const int listed : entry.at("iso")) {
      if (std::abs(listed - iso) < least_distance) levels = &entry.at("levels");
      least_distance = std::min(least_distance, std::abs(listed - iso));
    }
  }
  return levels->is_array() ? levels->at(std::min<std::size_t>(1, levels->size() - 1)) : *levels;
}

bool was_dng(const Raw& raw) { return raw.metadata.main.contains(tag::dng_version); }

}  // namespace

float darktables_level_stops(const Raw& raw) {
  if (was_dng(raw)) return 0;
  static const pugi::xml_document table = [] {
    pugi::xml_document document;
    document.load_file(find_editors_file("darktable/rawspeed/cameras.xml").c_str());
    return document;
  }();
  std::vector<float> whites;
  for (const pugi::xml_node camera : table.document_element().children("Camera")) {
    if (is_entry_of(raw, camera)) whites.push_back(white_at(camera, iso_of(raw)));
  }
  return stops_to_nearest(raw, whites);
}

float rawtherapees_level_stops(const Raw& raw) try {
  if (was_dng(raw)) return 0;
  static const auto table = nlohmann::json::parse(
      read_small_file(find_editors_file("rawtherapee/camconst.json")).value_or(""), nullptr, false, true);
  const nlohmann::json::json_pointer white("/ranges/white");
  std::vector<float> whites;
  for (const nlohmann::json& camera : table.at("camera_constants")) {
    for (const std::string name : camera.at("make_model")) {
      if (is_named(raw, name) && camera.contains(white)) whites.push_back(white_at(camera[white], iso_of(raw)));
    }
  }
  return stops_to_nearest(raw, whites);
} catch (const nlohmann::json::exception&) {  // it is not installed
  return 0;
}

}  // namespace unclip::files
