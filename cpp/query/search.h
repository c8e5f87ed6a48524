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
  static FG_INLINE void run(const Database& db, Search* searches, size_t count, int longest) {
    for (int length = 2; length <= longest; ++length) {
      const Level &parents = db.level(length - 1), &level = db.level(length);
      for (size_t i = 0; i < count; ++i) searches[i].open_lists<Cpu>(parents, level, length);
      for (size_t i = 0; i < count; ++i) searches[i].locate_blocks(level, length);
      for (size_t i = 0; i < count; ++i) searches[i].find_keys<Cpu>(level, length);
    }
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
  template <class Cpu>
  FG_INLINE void open_lists(const Level& parents, const Level& level, int length) {
    for (int first = 0; first + length <= size_; ++first) {
      const u64 parent = position(first, length - 1), suffix = position(first + 1, length - 1);
      const bool possible = (parent != kAbsent) & (suffix != kAbsent);
      lists_[first] = possible ? parents.children<Cpu>(parent) : Range{};
      level.prefetch_directory(lists_[first]);
    }
  }

  FG_INLINE void locate_blocks(const Level& level, int length) {
    for (int first = 0; first + length <= size_; ++first) {
      if (lists_[first].empty()) continue;
      blocks_[first] = level.locate(lists_[first], ranks_[first + 1]);
      level.prefetch_block(blocks_[first]);
    }
  }

  template <class Cpu>
  FG_INLINE void find_keys(const Level& level, int length) {
    for (int first = 0; first + length <= size_; ++first) {
      const Range list = lists_[first];
      const u64 found =
          list.empty() ? kAbsent : level.find_in<Cpu>(blocks_[first], list, ranks_[first + 1]);
      positions_[length - 1][first] = found;
      ranks_[first] = u32(found - list.begin);
    }
  }

  const u32* ids_;
  int size_;
  u32 ranks_[kMaxOrder];  // among their siblings, of the runs found last
  Range lists_[kMaxOrder - 1];
  u64 blocks_[kMaxOrder - 1];
  u64 positions_[kMaxOrder][kMaxOrder];
};

}  // namespace fanograms
