// Counts and ranking scores of n-grams, one at a time and in batches.
#pragma once

#include <cmath>

#include "query/search.h"
#include "query/word_batch.h"

namespace fanograms {

// A leading or trailing run of boundaries means one, unless there is nothing else.
FG_INLINE void start_query(Search& search, const u32* ids, int size) {
  if (FG_UNLIKELY(size > 2 && ((ids[0] | ids[1]) == kBoundary ||
                               (ids[size - 2] | ids[size - 1]) == kBoundary)) &&
      std::count(ids, ids + size, kBoundary) < size) {
    for (; (ids[0] | ids[1]) == kBoundary; --size) ++ids;
    while ((ids[size - 2] | ids[size - 1]) == kBoundary) --size;
  }
  search.start(ids, size);
}

template <class Cpu>
FG_INLINE u64 count_of(const Database& db, const Search& search, int first, int length) {
  const u64 position = search.position(first, length);
  return position == kAbsent ? 0 : db.level(length).count<Cpu>(position);
}

// What the counts of the successors of these words are divided by.
template <class Cpu>
FG_INLINE double context_total(const Database& db, const Search& search, int first, int length) {
  if (length == 0) return db.tokens();
  if (length == 1 && search.id(first) == kBoundary) return double(db.header().sentences);
  return double(i64(count_of<Cpu>(db, search, first, length)));
}

FG_INLINE double seen_ratio(u64 count, double total) {
  return std::min(1.0, (double(i64(count)) + 1) / (total + 1));
}

// The two answers that a finished Search can give.

struct Frequency {
  using Result = u64;

  template <class Cpu>
  static FG_INLINE u64 of(const Database& db, const Search& search) {
    return count_of<Cpu>(db, search, 0, search.size());
  }
};

struct RankingScore {
  using Result = double;

  template <class Cpu>
  static FG_INLINE double of(const Database& db, const Search& search) {
    constexpr double kBackoff = 0.4;
    const int size = search.size();
    double factor = 1, cap = 1;
    for (int first = 0;; ++first) {
      const int length = size - first;
      // Backing off can lay bare a leading run of boundaries.
      if (FG_UNLIKELY((search.id(first) == kBoundary) & (length > 2)) &&
          search.id(first + 1) == kBoundary &&
          (search.id(size - 2) | search.id(size - 1)) != kBoundary) {
        continue;
      }
      const double total = context_total<Cpu>(db, search, first, length - 1);
      if (length == 1 || search.position(first, length) != kAbsent) {
        const u64 count = count_of<Cpu>(db, search, first, length);
        return std::log(std::min(cap, factor * seen_ratio(count, total)));
      }
      cap = std::min(cap, factor / (total + 1));
      factor *= kBackoff;
    }
  }
};

// Answers for the last `order` of `count` (at least 1) NUL-separated words.
template <class Answer, class Cpu>
FG_INLINE typename Answer::Result ask(const Database& db, const char* text, size_t size,
                                      size_t count) {
  WordReader reader(text, size);
  WordBatch<kMaxOrder> words(db);
  words.add_last(reader, count, db.order());
  reader.expect_end();
  words.guess();
  Search search;
  start_query(search, words.ids(), int(words.size()));
  Search::run<Cpu>(db, &search, 1);
  if (!words.confirm()) search.forget_unknown();
  return Answer::template of<Cpu>(db, search);
}

// Enough searches to keep the memory system busy, and few enough to stay in the first cache.
constexpr size_t kSearchGroup = 32;

// `lengths` says how many of the NUL-separated words belong to each of `count` n-grams.
template <class Answer, class Cpu>
FG_INLINE void ask_all(const Database& db, const char* text, size_t size, const u8* lengths,
                       size_t count, typename Answer::Result* results) {
  WordReader reader(text, size);
  for (size_t done = 0; done < count; done += kSearchGroup) {
    const size_t group = std::min(kSearchGroup, count - done);
    WordBatch<kSearchGroup * kMaxOrder> words(db);
    size_t kept[kSearchGroup];
    for (size_t i = 0; i < group; ++i) {
      if (lengths[done + i] == 0) fail(FG_ARGUMENT, "an n-gram needs at least one word");
      kept[i] = words.add_last(reader, lengths[done + i], db.order());
    }
    words.guess();
    Search searches[kSearchGroup];
    for (size_t i = 0, at = 0; i < group; at += kept[i++]) {
      start_query(searches[i], words.ids() + at, int(kept[i]));
    }
    Search::run<Cpu>(db, searches, group);
    const bool all_known = words.confirm();
    for (size_t i = 0; i < group; ++i) {
      if (!all_known) searches[i].forget_unknown();
      results[done + i] = Answer::template of<Cpu>(db, searches[i]);
    }
  }
  reader.expect_end(count);
}

// `ids` holds `count` n-grams of `length` (at least 1) ids each. An id that no word has stands for
// an unknown word.
template <class Answer, class Cpu>
FG_INLINE void ask_ids(const Database& db, const u32* ids, size_t length, size_t count,
                       typename Answer::Result* results) {
  const int kept = int(std::min<size_t>(length, db.order()));
  for (size_t done = 0; done < count; done += kSearchGroup) {
    const size_t group = std::min(kSearchGroup, count - done);
    u32 checked[kSearchGroup][kMaxOrder];
    Search searches[kSearchGroup];
    for (size_t i = 0; i < group; ++i) {
      const u32* given = ids + (done + i + 1) * length - kept;
      for (int j = 0; j < kept; ++j) {
        const u32 id = given[j];
        checked[i][j] = id < db.vocabulary().size() ? id : kUnknown;
      }
      start_query(searches[i], checked[i], kept);
    }
    Search::run<Cpu>(db, searches, group);
    for (size_t i = 0; i < group; ++i)
      results[done + i] = Answer::template of<Cpu>(db, searches[i]);
  }
}

}  // namespace fanograms
