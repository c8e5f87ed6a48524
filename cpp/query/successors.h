// The commonest stored successors of a context.
#pragma once

#include "query/context.h"
#include "query/counts.h"
#include "query/top.h"
#include "query/word_list.h"

namespace fanograms {

// Turns positions in context.lists[j] into word ids, overlapping the cache misses.
template <class Cpu>
FG_INLINE void to_word_ids(const Database& db, const Context& context, int j,
                           std::vector<Ranked>& entries) {
  for (; j > 0; --j) {
    for (Ranked& entry : entries) entry.position = context.shorten<Cpu>(db, j, entry.position);
    if (j == 1) break;
    for (const Ranked& entry : entries) db.level(j).prefetch_block(entry.position / kBlockSize);
  }
  for (const Ranked& entry : entries) db.vocabulary().prefetch_leaf(u32(entry.position));
}

// Reads `count` context words and a prefix. Writes up to `limit` successors that start with the
// prefix, and their ranking scores.
template <class Cpu>
FG_INLINE void top_successors(const Database& db, WordReader& reader, size_t count, size_t limit,
                              WordList& found, double* scores) {
  WordBatch<kMaxOrder> words(db);
  words.add_last(reader, count, db.order() - 1);
  const std::string_view prefix = reader.next().text();
  reader.expect_end();
  words.guess();
  words.confirm();
  const u32* ids = words.ids();
  int size = int(words.size());
  for (; size > 1 && (ids[0] | ids[1]) == kBoundary; --size) ++ids;

  Search search;
  search.start(ids, size);
  Search::run<Cpu>(db, &search, 1);
  const Context context = Context::of<Cpu>(db, search);
  if (context.lists[size].empty()) return;

  const Level& level = db.level(size + 1);
  level.prefetch_block(context.lists[size].begin / kBlockSize);
  std::vector<Range> parts;
  if (!prefix.empty()) {
    parts = db.vocabulary().with_prefix(prefix);
    for (Range& part : parts) {
      for (int j = 1; j <= size; ++j) part = context.lengthen<Cpu>(db, j, part);
    }
  }
  std::vector<Ranked> best =
      top_counts<Cpu>(level, prefix.empty() ? &context.lists[size] : parts.data(),
                      prefix.empty() ? 1 : parts.size(), limit);
  to_word_ids<Cpu>(db, context, size, best);

  const double total = context_total<Cpu>(db, search, 0, size);
  for (const Ranked& entry : best) {
    if (entry.value == 0) break;  // the boundary has an id even where it has no count
    *scores++ = std::log(seen_ratio(entry.value, total));
    found.add(db.vocabulary(), u32(entry.position));
  }
}

}  // namespace fanograms
