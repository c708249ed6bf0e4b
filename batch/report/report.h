#pragma once

#include <array>
#include <string>
#include <vector>

#include "apps/cli/options.h"
#include "batch/jobs.h"
#include "batch/report/page.h"
#include "files/dng/scale.h"
#include "files/raw/levels/levels.h"

namespace unclip {

/// What was found and done for an input that went through.
struct Result {
  std::string device = "cpu";
  Levels levels;
  float count_value = 1;            ///< as in Raw
  std::array<double, 3> clipped{};  ///< the share of each colour's photosites
  double rolloff_gain = 1;
  std::string solver;
  Scale scale;
  bool is_compressed = false;  ///< whether the rebuilt values needed more headroom than the file has
  std::vector<std::string> warnings;
  struct {
    double read = 0, reconstruct = 0, write = 0;
  } seconds;
};

void print_line(const std::string& line);

/// One line on standard error, with the input's name and the reason, for a job that is skipped or has failed.
void print_reason(const Job& job);

/// One line for people, for a job that has not failed.
void print_result(const Job& job, const Result& result);

/// One line of JSON.
std::string json_report(const Job& job, const Result& result);

/// For a card of the page.
Facts facts_of(const Job& job, const Result& result);

}  // namespace unclip
