// Adjusted counts for Kneser-Ney: in how many different ways an n-gram goes on to the left.
#pragma once

#include "build/run.h"

namespace fanograms {

FG_INLINE void expect_suffix(bool found) {
  if (FG_UNLIKELY(!found)) fail(FG_INPUT, "an input model is damaged: an n-gram lacks its suffix");
}

// The left extensions of `size` n-grams.
class Extensions {
 public:
  static constexpr size_t kBytesEach = 16;

  explicit Extensions(size_t size) : tallies_(size) {}

  FG_INLINE void add(size_t index, u64 count) {
    Tally& tally = tallies_[index];
    ++tally.extensions;
    tally.explained = std::min(tally.explained + count, kMaxCount);
  }

  // Whatever part of a count its extensions leave unexplained counts in full, as does an n-gram
  // that opens a sentence.
  FG_INLINE u64 adjusted(size_t index, const Gram& gram, int length) const {
    if (length > 1 && gram.words[0] == kBoundary) return gram.count;
    const Tally& tally = tallies_[index];
    return tally.extensions + gram.count - std::min(gram.count, tally.explained);
  }

 private:
  struct Tally {
    u64 extensions, explained;
  };

  PageArray<Tally> tallies_;
};

// The adjusted count of each word, in order.
inline Spool adjust_unigrams(Workspace& workspace, const Run& unigrams, const Run& bigrams) {
  Extensions extensions(unigrams.size);
  for (RunReader in(bigrams); in.next();) {
    expect_suffix(in->words[1] < unigrams.size);
    extensions.add(in->words[1], in->count);
  }
  SpoolWriter out(workspace);
  size_t id = 0;
  for (RunReader in(unigrams); in.next();) out.put(extensions.adjusted(id++, *in, 1));
  return out.finish();
}

}  // namespace fanograms
