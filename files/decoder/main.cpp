// unclip_decoder FILE. Its standard input is the socket that channel.h describes.
#include <sys/resource.h>
#include <unistd.h>

#include <cstring>

#include "files/decoder/channel.h"
#include "files/decoder/preview.h"
#include "files/decoder/unpack.h"

namespace unclip::files {
namespace {

constexpr rlim_t header_seconds = 2;
constexpr std::size_t least_values_per_second = 500'000;  // a twentieth of the slowest format's pace

/// Ends this process once it has used so much of the processor. A slow disk does not count.
void limit_seconds(rlim_t seconds) {
  rlimit limit{};
  getrlimit(RLIMIT_CPU, &limit);
  limit.rlim_cur = std::min(seconds, limit.rlim_max);
  setrlimit(RLIMIT_CPU, &limit);
}

void send_tags(const Channel& channel, Message message, const Tags& tags) {
  for (const auto& [number, tag] : tags) channel.send({message, number, tag.type}, tag.bytes);
}

void decode(const char* path, const Channel& channel) {
  limit_seconds(header_seconds);
  Decoding decoding(path);
  const Size size = decoding.size();
  channel.send({Message::size}, {reinterpret_cast<const char*>(&size), sizeof size});
  channel.receive();

  limit_seconds(2 * header_seconds + size.values() / least_values_per_second);
  const auto [tags, warnings] = unpack_and_describe(decoding);
  for (const std::string& warning : warnings) channel.send({Message::warning}, warning);
  send_tags(channel, Message::main_tag, tags.main);
  send_tags(channel, Message::raw_tag, tags.raw);
  send_tags(channel, Message::exif_tag, tags.exif);
  send_tags(channel, Message::gps_tag, tags.gps);
  channel.send({Message::values});
  decoding.for_each_run([&](std::span<const std::byte> run) { channel.send_bytes(run); });
  const std::vector<float> tones = preview_tones(decoding);
  channel.send({Message::preview}, {reinterpret_cast<const char*>(tones.data()), tones.size() * sizeof(float)});
}

}  // namespace
}  // namespace unclip::files

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  constexpr rlimit no_core_file = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  const unclip::files::Channel channel(STDIN_FILENO);
  try {
    unclip::files::decode(argv[1], channel);
  } catch (const std::runtime_error& error) {
    channel.send({unclip::files::Message::failure}, error.what());
  }
  return 0;
} catch (const std::exception&) {  // the caller has gone, or memory has run out
  return 1;
}
