#include "batch/outputs/placement.h"

#include <fmt/format.h>

#include <algorithm>

#include "batch/options/table.h"
#include "batch/outputs/earlier_outputs.h"
#include "batch/outputs/memo.h"

namespace unclip::batch {
namespace {

namespace fs = std::filesystem;

constexpr int most_names = 100;

/// A link that leads nowhere counts. An empty file, as `mktemp` makes, holds nothing to lose and does not.
bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return exists(symlink_status(path, ignored)) && file_size(path, ignored) != 0;
}

/// One name that an output might take.
class Candidate {
 public:
  Candidate(fs::path path, const Job& job, const Origin& wanted, const Options& options)
      : path_(std::move(path)), job_(job), wanted_(wanted), options_(options) {
    obstacle = is_taken(path_) ? judge_output() : "";
    if (obstacle.empty() && options.format.mask && !may_write_mask())
      obstacle = mask_path(path_).string() + " is there, and is not this photograph's mask";
  }

  Placement placement() const {
    Placement result = {path_, wanted_, state};
    if (state == Placement::is_kept && !lacks_a_part())
      result.reason_to_skip = is_of_first_version_ ? "version 0.1.0 made its output; --overwrite redoes it"
                                                   : "it is done; --overwrite redoes it";
    return result;
  }

  std::string obstacle;  ///< why the name cannot be used; empty when it can
  decltype(Placement::state) state = Placement::is_new;

 private:
  bool is_own(const fs::path& path, const Origin& found) const {
    if (!found.source.empty()) return found.source == wanted_.source;
    return options_.is_dry_run ||
           was_made_from(path, job_.input, wanted_.source, options_);  // a dry run decodes nothing
  }

  bool has_edited_sidecar() const {
    return std::ranges::any_of(files::all_editors, [&](files::Editor editor) {
      return files::sidecar_state(path_, editor) == files::SidecarState::edited;
    });
  }

  /// Version 0.1.0 wrote only the sidecars that were asked for.
  bool lacks_a_part() const {
    const auto is_missing = [&](files::Editor editor) {
      return options_.format.wants_sidecar(editor) && !files::has_sidecar(path_, editor);
    };
    return (options_.format.mask && !is_taken(mask_path(path_))) ||
           ((options_.format.sidecars || !is_of_first_version_) && std::ranges::any_of(files::all_editors, is_missing));
  }

  std::string judge_output() {
    const std::string name = path_.string();
    const std::optional<Origin> found = origin_of(path_);
    if (!found) return name + " is there, and unclip did not make it";
    state = Placement::is_replaced;
    if (options_.overwrites && options_.output_is_file) return "";
    if (!is_own(path_, *found)) return name + " was made from another photograph; --overwrite replaces it";
    if (options_.overwrites) return "";

    is_of_first_version_ = found->source.empty();
    if (is_of_first_version_ ? found->flags == wanted_.flags && !lacks_a_part() : *found == wanted_) {
      state = Placement::is_kept;
      return "";
    }
    if (is_of_first_version_) return name + " was made by version 0.1.0; --overwrite replaces it";
    return has_edited_sidecar()
               ? name + " was made with other settings, and its sidecar has been edited; --overwrite replaces it"
               : "";
  }

  bool may_write_mask() const {
    if (!is_taken(mask_path(path_))) return true;
    const std::optional<Origin> found = origin_of(mask_path(path_));
    return found && (state != Placement::is_new || found->source == wanted_.source);
  }

  fs::path path_;
  const Job& job_;
  const Origin& wanted_;
  const Options& options_;
  bool is_of_first_version_ = false;
};

/// The name that the job would like, then that with a code for its content, and then that with a number too.
fs::path nth_name(const fs::path& wish, const std::string& source, int n) {
  if (n == 0) return wish;
  const std::string number = n > 1 ? fmt::format("-{}", n) : "";
  return fs::path(wish).replace_filename(
      fmt::format("{}-{}{}{}", wish.stem().string(), source.substr(0, 8), number, wish.extension().string()));
}

}  // namespace

fs::path mask_path(const fs::path& output) { return fs::path(output).replace_extension(".mask.png"); }

Settings settings_of(const Job& job, const Options& options) {
  Settings settings = options.settings;
  if (job.locked_levels) settings.clip_levels = job.locked_levels;
  return settings;
}

Placement place(const Job& job, const Options& options) {
  const Origin wanted = {content_digest(job.input), flags_of(settings_of(job, options), options.format),
                         UNCLIP_ALGORITHM};
  std::optional<Placement> best;
  for (int n = 0; n < (options.output_is_file ? 1 : most_names); ++n) {
    const fs::path name = nth_name(job.output, wanted.source, n);
    const Candidate candidate(name, job, wanted, options);
    if (options.output_is_file && !candidate.obstacle.empty())
      throw std::runtime_error("not written, since " + candidate.obstacle);
    if (!candidate.obstacle.empty()) continue;
    // An earlier run may have gone on to a later name, though this one has become free since.
    if (!best || candidate.state != Placement::is_new) best = candidate.placement();
    if (candidate.state != Placement::is_new || n > 0) break;
  }
  if (!best) throw std::runtime_error("not written, since all names like " + job.output.string() + " are taken");
  return *best;
}

}  // namespace unclip::batch
