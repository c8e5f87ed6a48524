// The tokenizers, called directly and by a builder. Where the chunks are cut must not matter.
#include <algorithm>
#include <vector>

#include "harness.h"

void fuzz(std::string_view input) {
  const unsigned options = take_byte(input), chunk_size = take_byte(input) + 1;
  fg_cutting how{fg_tokenizer(options % 3), fg_line_breaks(options / 3 % 3), int(options / 9 % 8)};

  std::vector<uint64_t> spans(2 * input.size() + 1);
  std::vector<char> words(chunk_size);
  const auto cut = [&] {
    return fg_tokenize(&how, input.data(), input.size(), spans.data(), words.data(), words.size());
  };
  const int64_t size = cut();
  require(size >= 0);
  words.resize(size);
  require(cut() == size && *std::max_element(spans.begin(), spans.end()) <= input.size());

  const bool wrapped = fg_is_wrapped(input.data(), input.size());
  if (how.line_breaks == FG_DETECT) how.line_breaks = wrapped ? FG_WRAPPED : FG_LINES;
  const auto tally = [&](size_t chunk) {
    Build build(1);
    fg_tally tally{};
    const fg_format format = options >= 216 ? FG_RECORDS : FG_SENTENCES;
    if (build.add_in_chunks({format, how, 0}, input, chunk)) {
      require(fg_commit(build.builder, &tally) == FG_OK);
    }
    return std::pair{tally.words, tally.sentences};
  };
  require(tally(chunk_size) == tally(input.size()));
}
