// Readers of text formats, which get their input in chunks that may be cut anywhere.
#pragma once

#include <memory>
#include <string>

#include "read/intake.h"

namespace fanograms {

// Text is valid UTF-8 without NULs, and its lines end in "\n".
class Parser {
 public:
  virtual ~Parser() = default;

  // `is_last` ends the current line and sentence.
  void feed(std::string_view chunk, bool is_last) {
    text_.append(chunk);
    if (is_last && (text_.empty() || text_.back() != '\n')) text_ += '\n';
    const size_t size = text_.size();
    text_.append(kPadding, '\0');
    const std::string_view rest = parse({text_.data(), size}, is_last);
    const size_t rest_size = rest.size();
    text_.erase(0, rest.data() - text_.data()).resize(rest_size);
  }

 protected:
  // Returns the part of `text` that it wants to see again, in front of the next chunk. kPadding
  // NULs follow `text`, which ends in a line end if `is_last`.
  virtual std::string_view parse(std::string_view text, bool is_last) = 0;

 private:
  static constexpr size_t kPadding = 32;

  std::string text_;
};

FG_INLINE bool is_ascii_space(char byte) { return byte == ' ' || u8(byte - '\t') < 5; }

// The first ASCII white space or NUL from `at` on, in padded text.
FG_INLINE const char* find_ascii_space(const char* at) {
  const auto control_or_space = [](u64 bytes) {
    return (bytes - 0x2121212121212121) & ~bytes & 0x8080808080808080;
  };
  for (;;) {
    const u64 first = control_or_space(load<u64>(at)), second = control_or_space(load<u64>(at + 8));
    if (FG_UNLIKELY((first | second) == 0)) {
      at += 16;
      continue;
    }
    at += choose(first == 0, 8, 0) + trailing_zeros(choose(first == 0, second, first)) / 8;
    if (!FG_UNLIKELY(*at != 0 && !is_ascii_space(*at))) return at;
    ++at;
  }
}

// One sentence a line, words separated by ASCII white space.
std::unique_ptr<Parser> make_tokens_parser(Intake& intake);

}  // namespace fanograms
