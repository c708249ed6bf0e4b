#include "files/sidecars/sidecar.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <fstream>

#include "files/digest.h"
#include "files/pending_file.h"

namespace unclip::files {
namespace {

/// A module's parameters are its 32-bit fields, as the hexadecimal of their bytes.
std::string hexadecimal(std::initializer_list<std::uint32_t> fields) {
  std::string bytes;
  for (const std::uint32_t field : fields) append_little_endian(bytes, field, 4);
  return fmt::format("{:02x}", fmt::join(std::vector<std::uint8_t>(bytes.begin(), bytes.end()), ""));
}

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

/// The exposure is a second instance of its module, just before the first, which keeps what the user's
/// workflow gives it. Version 3 of the format is the last that can place an instance without listing every module.
std::string darktable_history(float stops) {
  constexpr auto xmp = R"(<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/" darktable:xmp_version="3"
    darktable:auto_presets_applied="0" darktable:history_end="2" darktable:iop_order_version="3">
   <darktable:history>
    <rdf:Seq>
     <rdf:li darktable:num="0" darktable:operation="highlights" darktable:enabled="0" darktable:modversion="2"
       darktable:params="{}" darktable:multi_name="" darktable:multi_priority="0" darktable:iop_order="4.0"/>
     <rdf:li darktable:num="1" darktable:operation="exposure" darktable:enabled="1" darktable:modversion="6"
       darktable:params="{}" darktable:multi_name="unclip" darktable:multi_priority="1" darktable:iop_order="20.5"/>
    </rdf:Seq>
   </darktable:history>
  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
)";
  // The method, three unused fields, and the threshold. Then: by hand, black, stops, two for deflickering, and no bias.
  return fmt::format(xmp, hexadecimal({0, bits(1), 0, 0, bits(1)}),
                     hexadecimal({0, 0, bits(stops), bits(50), bits(-4), 0}));
}

std::string rawtherapee_profile(float stops) {
  return fmt::format("[Exposure]\nAuto=false\nCompensation={:.4f}\nClampOOG=false\n\n[HLRecovery]\nEnabled=false\n",
                     stops);
}

/// RawTherapee heeds BaselineExposure, the camera's own included, but only in a file of floats.
float rawtherapee_stops(const Raw& raw, const Scale& scale) {
  const float baseline = raw.camera.baseline_exposure;
  return (raw.has_floats() ? baseline : 0) + (scale.depth == Depth::float_32 ? -baseline : scale.headroom);
}

std::string settings_for(Editor editor, float stops) {
  return editor == Editor::darktable ? darktable_history(stops) : rawtherapee_profile(stops);
}

/// A last line, which the editor takes for a remark.
std::string seal_for(Editor editor, std::string_view settings) {
  const std::string words = "unclip " + digest_of(settings);
  return editor == Editor::darktable ? "<!-- " + words + " -->\n" : "# " + words + "\n";
}

/// Version 0.1.0 wrote the same settings without a seal. They hold one number, and an editor that saves them adds much
/// more.
bool is_from_first_version(Editor editor, const std::string& text) {
  const std::string mark = editor == Editor::darktable ? "params=\"0000000000000000" : "Compensation=";
  const std::size_t found = text.rfind(mark);
  if (found == std::string::npos) return false;
  const std::string number = text.substr(found + mark.size(), 8);
  const auto word = static_cast<std::uint32_t>(std::strtoul(number.c_str(), nullptr, 16));
  const float stops = editor == Editor::darktable ? std::bit_cast<float>(__builtin_bswap32(word))
                                                  : std::strtof(number.c_str(), nullptr);
  return text == settings_for(editor, stops);
}

}  // namespace

std::filesystem::path sidecar_path(const std::filesystem::path& dng, Editor editor) {
  return std::filesystem::path(dng) += editor == Editor::darktable ? ".xmp" : ".pp3";
}

SidecarState sidecar_state(const std::filesystem::path& dng, Editor editor) {
  constexpr std::size_t longest = 4096;  // more than ours ever have
  const std::filesystem::path path = sidecar_path(dng, editor);
  std::error_code ignored;
  if (!exists(symlink_status(path, ignored))) return SidecarState::absent;
  if (!is_regular_file(path, ignored)) return SidecarState::edited;
  std::string text(longest, '\0');
  text.resize(std::ifstream(path, std::ios::binary).read(text.data(), longest).gcount());
  const std::string settings = text.substr(0, text.size() - std::min(text.size(), seal_for(editor, "").size()));
  const bool is_ours = text == settings + seal_for(editor, settings) || is_from_first_version(editor, text);
  return is_ours ? SidecarState::untouched : SidecarState::edited;
}

void write_sidecar(const std::filesystem::path& dng, Editor editor, const Raw& raw, const Scale& scale) {
  const std::string settings =
      settings_for(editor, editor == Editor::darktable ? scale.headroom : rawtherapee_stops(raw, scale));
  write_whole(sidecar_path(dng, editor),
              [&](std::ostream& stream) { stream << settings << seal_for(editor, settings); });
}

}  // namespace unclip::files
