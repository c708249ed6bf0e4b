#include "tests/apps/cli/program.h"

#include <OpenImageIO/imageio.h>
#include <sys/wait.h>

#include <sstream>

#include "files/dng/write_dng.h"

namespace unclip {

using namespace files;

namespace {

std::string for_shell(const std::string& word) {
  std::string quoted = " '";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

Outcome ProgramTest::unclip(const Words& arguments, const Words& environment, const std::string& program) const {
  const Scratch streams;
  std::string command = "cd" + for_shell(scratch_.path()) + " && exec env";
  for (const Words& words : {environment, {program}, arguments}) {
    for (const std::string& word : words) command += for_shell(word);
  }
  command += " >" + for_shell(streams / "out") + " 2>" + for_shell(streams / "err");
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(streams / "out"), contents_of(streams / "err")};
}

Outcome ProgramTest::shell(const std::string& command) const {
  return unclip({"-c", command},
                {"PATH=" + std::filesystem::path(UNCLIP).parent_path().string() + ":" + std::getenv("PATH")}, "sh");
}

Light ProgramTest::read_back(const std::string& name) const {
  const auto file = OIIO::ImageInput::open((scratch_ / name).string());
  if (!file) return {};
  Light light(file->spec().width, file->spec().height);
  return file->read_image(0, 0, 0, 3, OIIO::TypeFloat, light.values().data()) ? light : Light();
}

void ProgramTest::write_floats(const std::string& name, const Light& light) const {
  const auto file = OIIO::ImageOutput::create(name);
  ASSERT_TRUE(file->open((scratch_ / name).string(), {light.width(), light.height(), 3, OIIO::TypeFloat}));
  ASSERT_TRUE(file->write_image(OIIO::TypeFloat, light.values().data()) && file->close());
}

Exposure ProgramTest::photograph(const std::string& name, const Scene& scene, const SimulatedSensor& sensor) const {
  Exposure exposure = expose(sensor, scene);
  write_dng(scratch_ / name, exposure.raw);
  return exposure;
}

Names outputs_in(const std::filesystem::path& folder) {
  Names names = names_in(folder);
  std::erase_if(names,
                [](const std::string& name) { return name.ends_with(".dng.xmp") || name.ends_with(".dng.pp3"); });
  return names;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace unclip
