// Reads the counts of another database.
#pragma once

#include "query/cursor.h"
#include "read/intake.h"

namespace fanograms {

// The caller has verified it.
inline void read_database(Intake& intake, const Database& db) {
  intake.check_model_order(db.order());
  std::vector<u32> ids;
  for (Vocabulary::Reader word(db.vocabulary(), 0);; word.advance()) {
    ids.push_back(intake.words.intern(Word::of(word.word())));
    if (ids.size() == db.vocabulary().size()) break;
  }
  intake.out.totals().sentence_surplus +=
      db.header().sentences - db.level(1).count<Portable>(kBoundary);

  constexpr size_t kBatch = 1024;
  std::vector<u32> words(kBatch * kMaxOrder);
  std::vector<u64> counts(kBatch);
  for (int length = 1; length <= intake.order; ++length) {
    Cursor cursor(db, length);
    while (const size_t found = cursor.read(words.data(), counts.data(), kBatch)) {
      for (size_t i = 0; i < found; ++i) {
        WordIds row{};
        for (int j = 0; j < length; ++j) row[j] = ids[words[i * length + j]];
        intake.out.put_row(row, length, counts[i]);
      }
    }
  }
}

}  // namespace fanograms
