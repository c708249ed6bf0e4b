#include "apps/cli/config_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "batch/options/table.h"
#include "batch/options/text.h"
#include "files/names.h"

namespace unclip::cli {
namespace {

/// Levenshtein's distance.
std::size_t edits_between(std::string_view one, std::string_view other) {
  std::vector<std::size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : one) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i)
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != other[i - 1])}));
  }
  return row.back();
}

class ConfigFile : public CLI::ConfigTOML {
 public:
  explicit ConfigFile(const CLI::App& command) : command_(command) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& file) const override {
    std::istringstream text(CLI::detail::join(batch::lines_of_text(file, "the config file"), "\n"));
    std::vector<CLI::ConfigItem> entries = CLI::ConfigTOML::from_config(text);
    for (const CLI::ConfigItem& item : entries) {
      if (item.parents.empty()) check(item);
    }
    return entries;
  }

 private:
  void check(const CLI::ConfigItem& item) const {
    const CLI::Option* option = command_.get_option_no_throw((item.name.size() == 1 ? "-" : "--") + item.name);
    if (option == nullptr && item.name != "INPUT") throw CLI::ConfigError(advice_for(item.name));
    const std::string value = CLI::detail::join(item.inputs, ",");
    try {
      if (option != nullptr && option->get_expected_max() == 0) CLI::detail::to_flag_value(value);
    } catch (const std::logic_error&) {
      throw CLI::ConfigError(fmt::format("{}: {} is not true or false", item.name, value));
    }
    const auto entry = std::ranges::find(batch::option_table(), item.name, &batch::OptionEntry::name);
    try {
      if (batch::Options scratch; entry != batch::option_table().end()) entry->set(scratch, value);
    } catch (const batch::UsageError& error) {
      throw CLI::ConfigError(fmt::format("{}: {}", item.name, error.what()));
    }
  }

  std::string advice_for(const std::string& key) const {
    std::vector<std::string> keys;
    for (const CLI::Option* option : command_.get_options()) {
      if (option->get_configurable() && !option->get_lnames().empty()) keys.push_back(option->get_lnames().front());
    }
    const auto distance = [&](const std::string& known) { return edits_between(files::lower_case(key), known); };
    const std::string nearest = std::ranges::min(keys, {}, distance);
    return 2 * distance(nearest) <= key.size()
               ? fmt::format("there is no key {}: write {}", key, nearest)
               : fmt::format("there is no key {}: the keys are {}", key, fmt::join(keys, ", "));
  }

  const CLI::App& command_;
};

}  // namespace

void add_config_file(CLI::App& command) {
  command.config_formatter(std::make_shared<ConfigFile>(command))->allow_config_extras(false);
  command.set_config("--config", "", "Options as lines of NAME = VALUE; the command line wins")->type_name("FILE");
}

}  // namespace unclip::cli
