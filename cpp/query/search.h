// Finds an n-gram in the trie.
#pragma once

#include "store/database.h"

namespace fanograms {

// A key is a rank among the siblings of the suffix, so finding an n-gram finds every run of words
// inside it: all pairs, then all triples, and so on. The searches of one length are independent.
class Search {
 public:
  // Borrows `size` ids, at most the order; each is valid or kUnknown.
  FG_INLINE void start(const u32* ids, int size) {
    ids_ = ids;
    size_ = size;
    for (int i = 0; i < size; ++i) {
      positions_[0][i] = choose(ids[i] == kUnknown, kAbsent, ids[i]);
      ranks_[i] = ids[i];
    }
  }

  int size() const { return size_; }
  u32 id(int index) const { return ids_[index]; }

  // Where the `length` words from `first` on are in their level, or kAbsent.
  u64 position(int first, int length) const { return positions_[length - 1][first]; }

  // Runs started searches together: each step prefetches what the next one reads.
  template <class Cpu>
  static FG_INLINE void run(const Database& db, Search* searches, size_t count) {
    int shortest = kMaxOrder, longest = 0;
    for (size_t i = 0; i < count; ++i) {
      shortest = std::min(shortest, searches[i].size_);
      longest = std::max(longest, searches[i].size_);
    }
    if (shortest == 3 && longest == 3) {  // the usual case, with its loops unrolled
      find_runs<Cpu, 3>(db, searches, count, 2);
      find_runs<Cpu, 3>(db, searches, count, 3);
      return;
    }
    for (int length = 2; length <= longest; ++length)
      find_runs<Cpu, 0>(db, searches, count, length);
  }

  // Takes back whatever was found through ids that have since been set to kUnknown.
  void forget_unknown() {
    for (int length = 1; length <= size_; ++length) {
      for (int first = 0; first + length <= size_; ++first) {
        if (std::count(ids_ + first, ids_ + first + length, kUnknown)) {
          positions_[length - 1][first] = kAbsent;
        }
      }
    }
  }

 private:
  // kSize is the size of every search, or 0 if they differ.
  template <class Cpu, int kSize>
  static FG_INLINE void find_runs(const Database& db, Search* searches, size_t count, int length) {
    const Level &parents = db.level(length - 1), &level = db.level(length);
    const auto for_each_run = [&](auto step) FG_INLINE_LAMBDA {
      for (Search* search = searches; search != searches + count; ++search) {
        if constexpr (kSize == 3) {
          step(*search, 0);
          if (length == 2) step(*search, 1);
        } else {
          for (int first = 0; first + length <= search->size_; ++first) step(*search, first);
        }
      }
    };
    for_each_run([&](Search& search, int first) FG_INLINE_LAMBDA {
      const u64 parent = search.position(first, length - 1);
      const bool possible =
          (parent != kAbsent) & (search.position(first + 1, length - 1) != kAbsent);
      search.lists_[first] = !possible     ? Range{}
                             : length == 2 ? db.bigrams_of<Cpu>(u32(parent))
                                           : parents.children<Cpu>(parent);
      level.prefetch_directory(search.lists_[first]);
      if (count == 1 && length > 2) level.prefetch_near(search.lists_[first].begin, 4, 3);
    });
    for_each_run([&](Search& search, int first) FG_INLINE_LAMBDA {
      if (search.lists_[first].empty()) return;
      search.blocks_[first] = level.locate(search.lists_[first], search.ranks_[first + 1]);
      level.prefetch_block(search.blocks_[first]);
      if (count == 1 && first + length < search.size_) {
        const u64 child = level.guess_child(search.blocks_[first], search.lists_[first],
                                            search.ranks_[first + 1]);
        db.level(length + 1).prefetch_near(child, 5, 4);
      }
    });
    for_each_run([&](Search& search, int first) FG_INLINE_LAMBDA {
      const Range list = search.lists_[first];
      const u64 found =
          list.empty() ? kAbsent
                       : level.find_in<Cpu>(search.blocks_[first], list, search.ranks_[first + 1]);
      search.positions_[length - 1][first] = found;
      search.ranks_[first] = u32(found - list.begin);
    });
  }

  const u32* ids_;
  int size_;
  u32 ranks_[kMaxOrder];  // among their siblings, of the runs found last
  Range lists_[kMaxOrder - 1];
  u64 blocks_[kMaxOrder - 1];
  u64 positions_[kMaxOrder][kMaxOrder];
};

}  // namespace fanograms
