#include "text/folding.h"

#include <algorithm>

namespace fanograms {
namespace {

constexpr Folding kFoldings[] = {
#include "text/folding_table.inc"
};

std::string folded(std::string_view text, u32 Folding::* form) {
  if (std::all_of(text.begin(), text.end(), [](char byte) { return u8(byte - 'a') < 26; }))
    return std::string(text);
  std::u32string codes = to_codes(text);
  for (char32_t& code : codes) code = fold(code).*form;
  return to_text(codes);
}

}  // namespace

Folding fold_beyond_ascii(u32 code) {
  const Folding* found =
      std::partition_point(std::begin(kFoldings), std::end(kFoldings),
                           [&](const Folding& entry) { return entry.code < code; });
  return found != std::end(kFoldings) && found->code == code ? *found : Folding{code, code, code};
}

std::u32string to_codes(std::string_view text) {
  std::u32string codes;
  for (size_t at = 0; at < text.size();) {
    const u8 lead = text[at++];
    u32 code = leading_bits(lead);
    for (int left = trailing_bytes(lead); left > 0 && at < text.size(); --left)
      code = code << 6 | (text[at++] & 63);
    codes += code;
  }
  return codes;
}

std::string to_text(std::u32string_view codes) {
  std::string text;
  for (u32 code : codes) {
    int more = code == 0 ? 1 : (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text += char(more == 0 ? code : 0xff80 >> more | code >> 6 * more);
    while (more-- > 0) text += char(0x80 | (code >> 6 * more & 63));
  }
  return text;
}

std::string to_lower(std::string_view text) { return folded(text, &Folding::lower); }
std::string to_plain(std::string_view text) { return folded(text, &Folding::plain); }

bool is_wordlike(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    char bytes[4] = {};
    text.copy(bytes, 4, at);
    const Char next = Characters::get().at(bytes);
    if (next.is_letter() || next.kind == kIdeograph || next.kind == kKatakana) return true;
    if (at == 0 && next.kind != kDigit) return false;
    at += next.size;
  }
  return false;
}

}  // namespace fanograms
