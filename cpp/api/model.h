// The state behind an fg_model.
#pragma once

#include <cmath>
#include <memory>

#include "api/database.h"
#include "model/model.h"
#include "query/word_list.h"

struct fg_model {
  std::unique_ptr<const fanograms::Ranker> ranker;
};

namespace fanograms {

FG_INLINE const Ranker& opened(const fg_model* model) {
  if (FG_UNLIKELY(model == nullptr)) fail(FG_DATABASE, "the database is closed");
  return *model->ranker;
}

// The last few of `count` words.
inline Words read_context(WordReader& reader, size_t count) {
  reader.skip(count - std::min<size_t>(count, kMaxOrder));
  Words context(std::min<size_t>(count, kMaxOrder));
  for (Word& word : context) word = reader.next();
  return context;
}

// Returns the size that the words need.
inline i64 write_candidates(const std::vector<Candidate>& candidates, double* scores, char* text,
                            size_t capacity) {
  WordList words(text, capacity);
  for (const Candidate& candidate : candidates) {
    words.add(candidate.word);
    *scores++ = std::log(candidate.probability);
  }
  return i64(words.size());
}

}  // namespace fanograms
