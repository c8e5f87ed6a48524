// Walks every stored n-gram of one length, in trie order.
#pragma once

#include <vector>

#include "query/context.h"

namespace fanograms {

// Borrows the database. Not for use by two threads at once.
class Cursor {
 public:
  // `length` is from 1 to the order.
  Cursor(const Database& db, int length) : db_(db), length_(length), path_(length, Context(db)) {}

  const Database& database() const { return db_; }
  int length() const { return length_; }

  // Writes up to `limit` n-grams, `length` ids each, and returns how many; 0 at the end.
  size_t read(u32* ids, u64* counts, size_t limit) {
    return on_cpu(db_.cpu_path(), [&](auto cpu) {
      size_t done = 0;
      while (done < limit && advance<decltype(cpu)>()) {
        counts[done] = db_.level(length_).count<decltype(cpu)>(next_[depth_]++);
        std::copy_n(ids_, length_, ids + done * length_);
        done += counts[done] != 0;
      }
      return done;
    });
  }

 private:
  // Moves on to the next n-gram of the full length, which is then at next_[depth_].
  template <class Cpu>
  FG_INLINE bool advance() {
    for (;;) {
      const Context& context = path_[depth_];
      if (next_[depth_] == context.lists[depth_].end) {
        if (depth_ == 0) return false;
        ++next_[--depth_];
        continue;
      }
      const bool is_last = depth_ + 1 == length_;
      u64 position = next_[depth_];
      for (int j = depth_;; position = context.shorten<Cpu>(db_, j--, position)) {
        if (!is_last) path_[depth_ + 1].lists[j + 1] = db_.level(j + 1).children<Cpu>(position);
        if (j == 0) break;
      }
      ids_[depth_] = u32(position);
      if (is_last) return true;
      ++depth_;
      // Lists follow one another, which also keeps a damaged file from making the walk endless.
      expect_intact(path_[depth_].lists[depth_].begin == next_[depth_]);
    }
  }

  const Database& db_;
  int length_;
  int depth_ = 0;
  std::vector<Context> path_;  // path_[d] is the context of the first d words
  u64 next_[kMaxOrder] = {};
  u32 ids_[kMaxOrder] = {};
};

}  // namespace fanograms
