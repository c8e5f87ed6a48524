// The stored successors of a context and of each of its suffixes.
#pragma once

#include "query/search.h"

namespace fanograms {

struct Context {
  int size = 0;
  // lists[j] holds the successors of the last j words, in level j + 1. lists[0] is the vocabulary.
  Range lists[kMaxOrder];

  explicit Context(const Database& db) { lists[0] = {0, db.vocabulary().size()}; }

  // From a finished search for fewer words than the order.
  template <class Cpu>
  static FG_INLINE Context of(const Database& db, const Search& search) {
    Context context(db);
    context.size = search.size();
    for (int j = 1; j <= context.size; ++j) {
      const u64 position = search.position(context.size - j, j);
      if (position == kAbsent) continue;
      context.lists[j] =
          j == 1 ? db.bigrams_of<Cpu>(u32(position)) : db.level(j).children<Cpu>(position);
    }
    return context;
  }

  // From a position in lists[j] to that of the same word in lists[j - 1].
  template <class Cpu>
  FG_INLINE u64 shorten(const Database& db, int j, u64 position) const {
    const u64 key = db.level(j + 1).key<Cpu>(lists[j], position);
    expect_intact(key < lists[j - 1].size());
    return lists[j - 1].begin + key;
  }

  // The part of lists[j] whose words have these ids.
  template <class Cpu>
  FG_INLINE Range part_with(const Database& db, int j, Range ids) const {
    Range part = ids;
    for (int i = 1; i <= j; ++i) {
      if (part.empty()) return {};
      const Level& level = db.level(i + 1);
      const u64 first = lists[i - 1].begin;
      part = {level.lower_bound<Cpu>(lists[i], part.begin - first),
              level.lower_bound<Cpu>(lists[i], part.end - first)};
      expect_intact(part.begin <= part.end);
    }
    return part;
  }
};

}  // namespace fanograms
