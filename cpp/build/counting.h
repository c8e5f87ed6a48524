// From inputs to sorted, summed levels.
#pragma once

#include "build/inputs.h"

namespace fanograms {

// By order, from 1 up: the least count that survives pruning.
using MinCounts = std::array<u64, kMaxOrder>;

// A change of ids. The boundary keeps its own.
struct Renumbering {
  std::vector<u32> new_ids;
  u32 size = 0;  // every new id is below this
};

// Each word's unigram count, by its new id.
std::vector<u64> count_words(Workspace& workspace, const Inputs& inputs, const Renumbering& ids);

// Consumes the pieces of `inputs`. In the levels, each n-gram has its prefix and suffix, and each
// one that is marked as kept has them kept too.
Levels count_ngrams(Workspace& workspace, Inputs& inputs, const Renumbering& ids, int order,
                    const MinCounts& min_counts);

}  // namespace fanograms
