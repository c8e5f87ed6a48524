// The words. They are sorted by frequency into tiers, and in byte order within a tier; a word's id
// is its place in that order. So common words have small ids, and the words of a tier that share a
// prefix have consecutive ones.
//
// One radix trie holds them, with a subtree for each tier. Its upper nodes are Branch records.
// Below those it is stored in preorder, sixteen words to a leaf page: each word as the number of
// bytes to climb from the word before, and the label to descend by. Two hash tables lead from a
// word straight to its id.
#pragma once

#include <string_view>
#include <vector>

#include "base/word.h"
#include "store/sections.h"

namespace fanograms {

constexpr u32 kUnknown = ~u32{0};

// An immutable view of the file. Ids passed in must be below size().
class Vocabulary {
 public:
  explicit Vocabulary(const Sections& sections);

  u32 size() const { return size_; }

  // Word to id, in steps so that callers can overlap their cache misses: `find_common`, and if
  // that fails, `guess`, which only `holds` makes certain.

  FG_INLINE u64 hash(const Word& word) const { return word.hash(hash_.seed); }
  FG_INLINE void prefetch_common(u64 hash) const { prefetch(common_pair(hash)); }

  FG_INLINE u32 find_common(const Word& word, u64 hash) const {
    u64 id = kUnknown;
    for (int i = 1; i >= 0; --i) {
      const auto slot = load<CommonWord>(common_pair(hash) + i * sizeof(CommonWord));
      const u64 rest = slot.head[1] & low_mask(CommonWord::kIdShift);
      const bool same = ((slot.head[0] ^ word.head[0]) | (rest ^ word.head[1])) == 0;
      id = choose(same, slot.head[1] >> CommonWord::kIdShift, id);
    }
    expect_intact(u32(id + 1) <= size_);
    return u32(id);
  }

  FG_INLINE void prefetch_guess(u64 hash) const {
    hash_.shape.prefetch_value(hash_cells_, hash_.shape.cells(hash));
  }

  // Never the boundary, which is a common word.
  FG_INLINE u32 guess(u64 hash) const {
    const u64 id = hash_.shape.value(hash_cells_, hash_.shape.cells(hash));
    return id - 1 < size_ - 1 ? u32(id) : kUnknown;
  }

  FG_INLINE void prefetch_index(u32 id) const {
    prefetch(index_ + id / kLeafWords * index_width_ / 8);
  }

  FG_INLINE void prefetch_leaf(u32 id) const {
    const u8* page = leaf(id);
    prefetch(page);
    prefetch(page + 64);
  }

  FG_INLINE bool holds(u32 id, const Word& word) const {
    Reader reader(*this, id);
    return reader.word() == word.text();
  }

  FG_INLINE u32 find(const Word& word) const {
    const u64 hashed = hash(word);
    const u32 common = find_common(word, hashed);
    if (common != kUnknown) return common;
    const u32 id = guess(hashed);
    return id != kUnknown && holds(id, word) ? id : kUnknown;
  }

  // Id to word, and on through the following ids.
  class Reader {
   public:
    FG_INLINE Reader(const Vocabulary& vocabulary, u32 id) : vocabulary_(vocabulary) { seek(id); }

    FG_INLINE void seek(u32 id) {
      open_leaf(id);
      for (id_ = id - id % kLeafWords; edit(), id_ != id;) ++id_;
    }

    FG_INLINE void advance() {
      if (++id_ % kLeafWords == 0) open_leaf(id_);
      edit();
    }

    u32 id() const { return id_; }
    // Sixteen bytes past its end are readable.
    std::string_view word() const { return {text_, size_}; }
    // A number of leading bytes that it shares with the word before: all, unless it opens a page.
    size_t shared() const { return shared_; }

   private:
    FG_INLINE void open_leaf(u32 id) {
      edits_ = vocabulary_.leaf(id);
      labels_ = edits_ + kLeafWords;
      size_ = 0;
    }

    FG_INLINE void edit() {
      const u8 code = edits_[id_ % kLeafWords];
      size_t climb = code >> 4, label = code & 15;
      const bool is_long = (climb == kLongEdit) | (label == kLongEdit);
      if (FG_UNLIKELY(is_long)) {
        if (climb == kLongEdit) climb += read_extra();
        if (label == kLongEdit) label += read_extra();
        const Bytes leaves = vocabulary_.leaves_;
        expect_intact(size_t(labels_ - leaves.data) + label <= leaves.size);
      }
      shared_ = size_ - climb;
      expect_intact(climb <= size_ && shared_ + label <= kMaxWordBytes);
      std::memcpy(text_ + shared_, labels_, 16);
      if (FG_UNLIKELY(label > 16)) std::memcpy(text_ + shared_, labels_, label);
      labels_ += label;
      size_ = shared_ + label;
    }

    // One byte below 128, else two: the low seven bits first.
    FG_INLINE size_t read_extra() {
      const size_t first = *labels_++;
      return first < 128 ? first : first - 128 + 128 * size_t{*labels_++};
    }

    const Vocabulary& vocabulary_;
    const u8* edits_;
    const u8* labels_;
    u32 id_;
    size_t size_, shared_;
    char text_[kMaxWordBytes + 16];
  };

  std::string spelling(u32 id) const {
    const Reader reader(*this, id);
    expect_intact(reader.word().find('\0') == std::string_view::npos);
    return std::string(reader.word());
  }

  // A subtree of the trie: the words that share their first `depth` bytes.
  struct Node {
    Range words;
    Range children;  // none, if it is stored in leaf pages alone
    size_t depth;
    u8 first_byte;  // of its label
  };

  // Its children are the tiers, commonest first, and have empty labels.
  Node root() const { return node(0, {0, size_}, 0); }
  Node child(const Node& parent, u64 index) const;

  // The ids of the words that start with `prefix`, as rising ranges.
  std::vector<Range> with_prefix(std::string_view prefix) const;

 private:
  FG_INLINE const u8* common_pair(u64 hash) const {
    return common_ + 2 * sizeof(CommonWord) * scale_hash(hash, common_pairs_);
  }

  FG_INLINE const u8* leaf(u32 id) const {
    const u64 offset = read_bits(index_, id / kLeafWords * index_width_, index_width_);
    expect_intact(offset <= leaves_.size);
    return leaves_.data + offset;
  }

  Branch branch(u64 index) const { return load<Branch>(branches_ + index * sizeof(Branch)); }
  Node node(u64 index, Range words, size_t parent_depth) const;
  Range with_prefix(Node tier, std::string_view prefix) const;

  u32 size_;
  WordHashHeader hash_;
  const u8* hash_cells_;
  const u8* common_;
  u64 common_pairs_;
  const u8* index_;
  u64 index_width_;
  Bytes leaves_;
  const u8* branches_;
  u64 branch_count_;  // less the record that closes them
};

}  // namespace fanograms
