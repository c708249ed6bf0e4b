// What page/worker.js calls. Requests and answers are JSON, and files pass through Emscripten's file system in memory.
#include <nlohmann/json.hpp>

#include "apps/web/darkroom.h"
#include "batch/jobs.h"

namespace unclip::web {
namespace {

using nlohmann::json;

json to_json(const Rectangle& area) {
  return {{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}};
}

json facts_of(const Darkroom& darkroom) {
  const batch::Result& result = darkroom.result();
  return {{"whole", to_json(darkroom.whole())},
          {"closeUp", to_json(darkroom.close_up())},
          {"pixelAspect", darkroom.pixel_aspect()},
          {"clipped", result.clipped},
          {"warnings", result.warnings},
          {"doubts", result.doubts}};
}

json answer(const json& request) {
  static std::optional<Darkroom> darkroom;
  const auto text = [&](const char* name) { return request.at(name).get<std::string>(); };
  const std::string step = text("step");
  if (step == "read") {
    darkroom.emplace(text("input"));
    return json::object();
  }
  if (step == "levels") {
    darkroom.value().find_levels();
    return json::object();
  }
  if (step == "rebuild") {
    darkroom.value().rebuild(request.at("strength"));
  } else if (step == "overview") {
    darkroom.value().draw_overview(text("before"), text("after"));
  } else if (step == "detail") {
    const json& part = request.at("part");
    darkroom.value().draw_detail({part.at("x"), part.at("y"), part.at("width"), part.at("height")}, text("before"),
                                 text("after"));
  } else if (step == "save") {
    darkroom.value().save(text("output"));
  } else {
    throw std::invalid_argument("there is no step " + step);
  }
  return facts_of(*darkroom);
}

json answer_or_error(const char* request) try {
  return answer(json::parse(request));
} catch (const std::exception& error) {
  return {{"error", batch::cause_of(error)}};
}

}  // namespace
}  // namespace unclip::web

/// The answer lives until the next call.
extern "C" [[gnu::visibility("default")]] const char* unclip_web_answer(const char* request) {
  static std::string text;
  text = unclip::web::answer_or_error(request).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return text.c_str();
}
