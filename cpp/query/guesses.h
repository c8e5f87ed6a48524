// Words that a vocabulary may or may not have. They are looked up many at a time, so that their
// cache misses overlap.
#pragma once

#include <array>

#include "store/vocabulary.h"

namespace fanograms {

// Guesses come in groups. A group can be sought in several ranges of ids and is hashed only once.
class Guesses {
 public:
  static constexpr size_t kPadding = 16;     // readable bytes after each part of a word
  static constexpr size_t kNoKey = 1 << 16;  // and all keys are below it

  explicit Guesses(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  // Seeks the group of this key among `ids`, if there is one.
  FG_INLINE bool seek_again(size_t key, Range ids) {
    const Group& group = groups_[key % kGroups];
    if (group.key != key + 1) return false;
    searches_.push_back({group.first, group.end, ids});
    return true;
  }

  // Seeks among `ids` the words that `make` passes to its argument, each in parts.
  template <class Make>
  FG_INLINE void seek(size_t key, Range ids, Make make) {
    if (starts_.back() > kMostBytes) look_up();
    const u32 first = u32(starts_.size() - 1);
    make([&](auto... parts) FG_INLINE_LAMBDA {
      size_t end = starts_.back();
      if (const size_t room = (end + ... + parts.size()) + kPadding; room > text_.size())
        text_.resize(2 * room + 4096);
      (append(parts, end), ...);
      starts_.push_back(u32(end));
    });
    searches_.push_back({first, u32(starts_.size() - 1), ids});
    if (key != kNoKey) groups_[key % kGroups] = {u32(key + 1), first, searches_.back().end};
  }

  // The ids that were found, each once.
  const std::vector<u32>& finish() {
    look_up();
    std::sort(found_.begin(), found_.end());
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    return found_;
  }

 private:
  static constexpr size_t kGroups = 1021, kMostBytes = 1 << 16;

  struct Group {
    u32 key;  // one more than it was given as
    u32 first, end;
  };

  struct Search {
    u32 first, end;
    Range ids;
  };

  FG_INLINE void append(std::string_view part, size_t& end) {
    std::memcpy(&text_[end], part.data(), kPadding);
    if (FG_UNLIKELY(part.size() > kPadding)) std::memcpy(&text_[end], part.data(), part.size());
    end += part.size();
  }

  FG_INLINE Word word(size_t i) const {
    return Word::of_padded(&text_[starts_[i]], starts_[i + 1] - starts_[i]);
  }

  FG_NOINLINE void look_up() {
    std::vector<u64> ids(starts_.size() - 1);
    for (size_t i = 0; i < ids.size(); ++i) ids[i] = vocabulary_.hash(word(i));
    for (u64& id : ids) id = vocabulary_.guess(id);
    for (const Search& search : searches_) {
      for (size_t i = search.first; i < search.end; ++i) {
        if (ids[i] - search.ids.begin < search.ids.size() &&
            vocabulary_.holds(u32(ids[i]), word(i)))
          found_.push_back(u32(ids[i]));
      }
    }
    starts_.resize(1);
    searches_.clear();
    groups_ = {};
  }

  const Vocabulary& vocabulary_;
  std::vector<char> text_;
  std::vector<u32> starts_{0}, found_;
  std::vector<Search> searches_;
  std::array<Group, kGroups> groups_{};
};

}  // namespace fanograms
