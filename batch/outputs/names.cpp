#include "batch/outputs/names.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <zlib.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "files/names.h"

namespace unclip::batch {
namespace {

namespace fs = std::filesystem;

/// Gives each job that shares its output with another the name that `rename` makes. Memory cards, and many disks, do
/// not tell A.dng from a.DNG.
void rename_clashes(std::span<Job> jobs, const std::function<std::string(const Job&)>& rename) {
  std::map<std::string, int> takers;
  for (const Job& job : jobs) takers[files::lower_case(job.output)] += job.status == Status::ok;
  for (Job& job : jobs) {
    if (takers[files::lower_case(job.output)] > 1) job.output.replace_filename(rename(job));
  }
}

/// What tells an existing file from all others, through any link or mount.
using Identity = std::pair<dev_t, ino_t>;

std::optional<Identity> identity(const fs::path& path) {
  struct stat file {};
  return stat(path.c_str(), &file) == 0 ? std::optional(Identity(file.st_dev, file.st_ino)) : std::nullopt;
}

}  // namespace

void assign_folder(std::span<Job> jobs, const fs::path& folder, const std::string& suffix) {
  for (Job& job : jobs) job.output = folder / job.subfolder / job.input.filename().replace_extension(suffix);
  rename_clashes(jobs, [&](const Job& job) {
    return (files::lower_suffix(job.input) == suffix ? job.input.stem() : job.input.filename()).string() + suffix;
  });
  rename_clashes(jobs, [&](const Job& job) {
    const std::string place = resolved(job.input);
    return fmt::format("{}-{:08x}{}", job.input.stem().string(),
                       crc32_z(0, reinterpret_cast<const Bytef*>(place.data()), place.size()), suffix);
  });
}

void protect_inputs(std::span<Job> jobs) {
  std::set<std::optional<Identity>> inputs;
  for (const Job& job : jobs) inputs.insert(identity(job.input));
  inputs.erase(std::nullopt);
  for (Job& job : jobs) {
    job.attempt([&] {
      if (inputs.contains(identity(job.output)))
        throw std::runtime_error("not written, since " + job.output.string() + " is an input");
    });
  }
}

}  // namespace unclip::batch
