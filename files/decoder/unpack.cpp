#include "files/decoder/unpack.h"

#include "files/decoder/damage.h"
#include "files/decoder/description.h"

namespace unclip::files {

Description unpack_and_describe(Decoding& decoding) {
  decoding.unpack();
  std::vector<std::string> warnings = inspect_for_damage(decoding);
  decoding.correct();
  for (const std::string& warning : what_is_left_out(decoding)) warnings.push_back(warning);
  return {describe_as_dng(decoding), std::move(warnings)};
}

}  // namespace unclip::files
