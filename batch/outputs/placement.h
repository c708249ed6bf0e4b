// Decides where a job's output goes, from what is there already:
//
//     under the name that it would like              in a folder     named with -o
//     nothing                                        written         written
//     its own output, with all that goes with it     skipped         skipped
//     its own output, made with other settings       replaced        replaced
//     another photograph's output                    another name    fails, unless --overwrite
//     a file that this program did not make          another name    fails
//
// An output of version 0.1.0, or one whose sidecar the user has edited, is replaced only under --overwrite.
#pragma once

#include "batch/jobs.h"
#include "batch/options/options.h"
#include "batch/outputs/origin.h"

namespace unclip::batch {

struct Placement {
  std::filesystem::path output;
  Origin origin;                                         ///< that it is to record
  enum { is_new, is_replaced, is_kept } state = is_new;  ///< a kept output may still lack its sidecar or its mask
  std::optional<std::string> reason_to_skip{};
};

std::filesystem::path mask_path(const std::filesystem::path& output);

/// The settings of one job: those of the batch, with its sequence's clip levels.
Settings settings_of(const Job& job, const Options& options);

/// Throws std::runtime_error when the input cannot be read, or its output cannot go anywhere.
Placement place(const Job& job, const Options& options);

}  // namespace unclip::batch
