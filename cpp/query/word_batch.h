// Turns a few words into ids, overlapping their cache misses.
#pragma once

#include "store/database.h"

namespace fanograms {

// Call `add` for each word, then `guess`, then `confirm`. After `guess`, the id of a word that is
// not in the vocabulary may still be another word's. Searches can start from those ids all the
// same, while the pages that `confirm` reads are on their way from memory.
template <size_t kCapacity>
class WordBatch {
 public:
  FG_INLINE explicit WordBatch(const Database& db) : db_(db), vocabulary_(db.vocabulary()) {}

  size_t size() const { return size_; }
  const u32* ids() const { return ids_; }

  FG_INLINE void add(const Word& word) {
    words_[size_] = word;
    hashes_[size_] = vocabulary_.hash(word);
    vocabulary_.prefetch_common(hashes_[size_++]);
  }

  // Reads `count` words and adds the last `keep` of them. Returns how many it added.
  FG_INLINE size_t add_last(WordReader& reader, size_t count, size_t keep) {
    keep = std::min(count, keep);
    reader.skip(count - keep);
    for (size_t i = 0; i < keep; ++i) add(reader.next());
    return keep;
  }

  FG_INLINE void guess() {
    size_t rare = 0;
    for (size_t i = 0; i < size_; ++i) {
      ids_[i] = vocabulary_.find_common(words_[i], hashes_[i]);
      rare_[rare] = u16(i);
      rare += ids_[i] == kUnknown;
    }
    if constexpr (kCapacity > kMaxOrder) {
      for (size_t i = 0; i < rare; ++i) vocabulary_.prefetch_guess(hashes_[rare_[i]]);
    }
    guessed_ = 0;
    for (size_t i = 0; i < rare; ++i) {
      const u32 id = ids_[rare_[i]] = vocabulary_.guess(hashes_[rare_[i]]);
      if (id == kUnknown) continue;
      vocabulary_.prefetch_index(id);
      db_.level(1).prefetch_directory({id, id});
      rare_[guessed_++] = rare_[i];
    }
    for (size_t i = 0; i < guessed_; ++i) {
      vocabulary_.prefetch_leaf(ids_[rare_[i]]);
      db_.level(1).prefetch_block(ids_[rare_[i]] / kBlockSize);
    }
  }

  // Sets the ids that were wrong guesses to kUnknown. Returns whether there were none.
  FG_INLINE bool confirm() {
    bool all_right = true;
    for (size_t i = 0; i < guessed_; ++i) {
      u32& id = ids_[rare_[i]];
      if (vocabulary_.holds(id, words_[rare_[i]])) continue;
      id = kUnknown;
      all_right = false;
    }
    return all_right;
  }

 private:
  const Database& db_;
  const Vocabulary& vocabulary_;
  size_t size_ = 0;
  size_t guessed_ = 0;
  u32 ids_[kCapacity];
  u16 rare_[kCapacity];
  u64 hashes_[kCapacity];
  Word words_[kCapacity];
};

// Looks up `count` words.
inline void find_ids(const Database& db, WordReader& reader, size_t count, u32* ids) {
  constexpr size_t kGroup = 128;
  for (size_t done = 0; done < count; done += kGroup) {
    WordBatch<kGroup> words(db);
    words.add_last(reader, std::min(kGroup, count - done), kGroup);
    words.guess();
    words.confirm();
    std::copy_n(words.ids(), words.size(), ids + done);
  }
}

}  // namespace fanograms
