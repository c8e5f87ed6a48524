// Writes n-grams as lines of text.
#pragma once

#include <charconv>
#include <string>

#include "query/cursor.h"

namespace fanograms {

// Appends the words with spaces between them. The boundary is <s> where it opens an n-gram of two
// words or more, and </s> elsewhere. The id `unknown` is <unk>.
inline void append_words(const Vocabulary& vocabulary, const u32* ids, int length, u32 unknown,
                         std::string& out) {
  for (int i = 0; i < length; ++i) {
    if (i > 0) out += ' ';
    if (ids[i] == unknown) {
      out += "<unk>";
    } else if (ids[i] != kBoundary) {
      out += Vocabulary::Reader(vocabulary, ids[i]).word();
    } else {
      out += i == 0 && length > 1 ? "<s>" : "</s>";
    }
  }
}

// Appends "words<TAB>count" lines for some of the cursor's next n-grams; none at the end.
inline void append_count_lines(Cursor& cursor, std::string& out) {
  constexpr size_t kBatch = 1024;
  std::vector<u32> ids(kBatch * kMaxOrder);
  std::vector<u64> counts(kBatch);
  const size_t found = cursor.read(ids.data(), counts.data(), kBatch);
  for (size_t i = 0; i < found; ++i) {
    append_words(cursor.database().vocabulary(), &ids[i * cursor.length()], cursor.length(),
                 kUnknown, out);
    char digits[20];
    out += '\t';
    out.append(digits, std::to_chars(digits, std::end(digits), counts[i]).ptr) += '\n';
  }
}

}  // namespace fanograms
