#include "files/decoder/channel.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace unclip::files {
namespace {

template <class Byte>
void transfer_all(std::span<Byte> bytes, auto transfer) {
  while (!bytes.empty()) {
    const ssize_t done = transfer(bytes);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) throw ChannelClosed(done < 0 && errno == EAGAIN);
    bytes = bytes.subspan(done);
  }
}

}  // namespace

Channel::~Channel() { close(socket_); }

void Channel::send(Envelope envelope, std::string_view body) const {
  envelope.bytes = static_cast<std::uint32_t>(body.size());
  send_bytes(std::as_bytes(std::span(&envelope, 1)));
  send_bytes(std::as_bytes(std::span(body)));
}

void Channel::send_bytes(std::span<const std::byte> bytes) const {
  transfer_all(bytes, [&](auto rest) { return ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL); });
}

std::pair<Envelope, std::string> Channel::receive() const {
  Envelope envelope{};
  receive_bytes(std::as_writable_bytes(std::span(&envelope, 1)));
  std::string body(envelope.bytes, '\0');
  receive_bytes(std::as_writable_bytes(std::span(body)));
  return {envelope, std::move(body)};
}

void Channel::receive_bytes(std::span<std::byte> bytes) const {
  transfer_all(bytes, [&](auto rest) { return recv(socket_, rest.data(), rest.size(), 0); });
}

}  // namespace unclip::files
