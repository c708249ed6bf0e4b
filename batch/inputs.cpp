#include "batch/inputs.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <set>

#include "batch/options/options.h"
#include "batch/options/text.h"
#include "batch/outputs/origin.h"
#include "files/names.h"

namespace unclip::batch {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

class Walk {
 public:
  Walk(const fs::path& root, const fs::path& output)
      : root_(root), output_(output.empty() ? output : resolved(output)) {
    visit({});
    if (jobs_.empty())
      jobs_.push_back({.input = root, .status = Status::failed, .reason = "the folder holds no raw files"});
  }

  std::vector<Job> jobs() && { return std::move(jobs_); }

 private:
  // Links to folders are not followed, as they may lead in a circle.
  void visit(const fs::path& subfolder) {
    const fs::path folder = subfolder.empty() ? root_ : root_ / subfolder;
    std::vector<fs::path> paths;
    try {
      paths.assign(fs::directory_iterator(folder), {});
    } catch (const fs::filesystem_error& error) {
      jobs_.push_back({.input = folder, .status = Status::failed, .reason = error.code().message()});
    }
    std::ranges::sort(paths);
    for (const fs::path& path : paths) {
      if (!is_folder(path)) {
        if (files::has_raw_name(path) && !is_own_output(path)) jobs_.push_back({path, subfolder});
      } else if (!files::is_hidden(path) && !fs::is_symlink(path) && resolved(path) != output_) {
        visit(subfolder / path.filename());
      }
    }
  }

  /// Outputs lie among the inputs when both folders are one.
  bool is_own_output(const fs::path& path) const {
    return resolved(root_) == output_ && files::lower_suffix(path) == ".dng" && origin_of(path);
  }

  fs::path root_, output_;
  std::vector<Job> jobs_;
};

}  // namespace

std::vector<Job> find_inputs(std::span<const fs::path> arguments, const fs::path& output) {
  std::vector<Job> jobs;
  std::set<fs::path> seen;
  for (const fs::path& argument : arguments) {
    std::vector<Job> found(1, Job{argument});
    if (is_folder(argument)) found = Walk(argument, output).jobs();
    for (Job& job : found) {
      if (!seen.insert(resolved(job.input)).second) job.skip("named more than once");
      jobs.push_back(std::move(job));
    }
  }
  return jobs;
}

std::vector<fs::path> read_file_list(const std::string& list) {
  std::ifstream file;
  if (list != "-") file.open(list);
  std::istream& stream = list == "-" ? std::cin : file;
  std::vector<fs::path> names;
  for (const std::string& line : lines_of_text(stream, list)) {
    if (!line.empty()) names.emplace_back(line);
  }
  return names;
}

}  // namespace unclip::batch
