// The decoder is a program of its own, started afresh for each file. So a crash or a hang of LibRaw fails one file, and
// its memory never holds another photograph. It talks to its caller in messages, in this order:
//
//   decoder:  size                                         or, at any point, failure
//   caller:          go_on
//   decoder:                tags and warnings...  values  preview
//
// The tags describe the file as a DNG would, whatever its format. The preview comes last, so that a damaged one costs
// nothing else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

namespace unclip::files {

enum class Message : std::int32_t {
  failure,
  size,
  go_on,
  main_tag,
  raw_tag,
  exif_tag,
  gps_tag,
  warning,
  values,
  preview
};

/// What comes before the bytes of each message.
struct Envelope {
  Message message;
  std::int32_t tag_number = 0, tag_type = 0;
  std::uint32_t bytes = 0;  ///< 0 for the values, whose number the size has given
};

/// The other side has ended, or has been silent for too long.
struct ChannelClosed : std::runtime_error {
  explicit ChannelClosed(bool was_silence) : std::runtime_error("the channel is closed"), timed_out(was_silence) {}

  bool timed_out;
};

/// One end of a socket, which it owns. All calls throw ChannelClosed.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  int socket() const { return socket_; }

  void send(Envelope envelope, std::string_view body = {}) const;
  void send_bytes(std::span<const std::byte> bytes) const;

  std::pair<Envelope, std::string> receive() const;
  void receive_bytes(std::span<std::byte> bytes) const;

 private:
  int socket_;
};

}  // namespace unclip::files
