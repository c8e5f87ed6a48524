// Edit-distance search in the trie. An edit inserts, deletes or replaces a code point, or swaps two
// that are next to each other (optimal string alignment).
#pragma once

#include <functional>

#include "store/vocabulary.h"

namespace fanograms {

constexpr int kMaxEdits = 100;

// The loose kinds ignore case and accents, but kLoose may mind them after its last edit.
enum class Likeness { kExact, kLoose, kLoosePrefix };

struct NearQuery {
  std::string_view text;
  int edits;
  Likeness likeness;
  Range ids{0, kMaxWords};  // only the tiers that begin in this range are searched
};

// Calls `visit(ids, edits)`, never for the boundary. If it looks for a prefix, the ids rise. If
// not, `ids` is one word, and they come in any order.
void find_near_words(const Vocabulary& vocabulary, const NearQuery& query,
                     const std::function<void(Range, int)>& visit);

}  // namespace fanograms
