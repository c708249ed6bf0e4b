// A job and its result, in words.
#pragma once

#include <string>

#include "batch/jobs.h"
#include "batch/report/result.h"

namespace unclip::batch {

/// One line for people, for a job that has not failed.
std::string text_report(const Job& job, const Result& result);

/// One line of JSON.
std::string json_report(const Job& job, const Result& result);

/// Its rank is the share of the frame that was rebuilt.
Card card_of(const Job& job, const Result& result);

}  // namespace unclip::batch
