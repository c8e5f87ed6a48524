#include "query/near_words.h"

#include <bitset>

#include "query/guesses.h"
#include "text/folding.h"

namespace fanograms {
namespace {

enum class Verdict { kOpen, kDead, kAll };  // of the words that go on from the bytes so far

// A bit-parallel automaton. Bit j of a row's entry e says that the characters so far are within e
// edits of the pattern's first j. It keeps every row of the path, so a walk can step back freely.
template <size_t kBits>
class Automaton {
 public:
  Automaton(const std::u32string& pattern, const NearQuery& query)
      : size_(pattern.size()),
        width_(query.edits + 1),
        loose_(query.likeness != Likeness::kExact),
        by_prefix_(query.likeness == Likeness::kLoosePrefix),
        latin_only_(loose_ && std::all_of(pattern.begin(), pattern.end(),
                                          [](u32 code) { return code < 0x370; })),
        rows_((size_ + width_ + 1) * width_),
        matches_(size_ + width_ + 1) {
    for (size_t j = 0; j <= size_; ++j) inside_.set(j);
    for (size_t j = 0; j < size_; ++j) {
      const u32 code = loose_ ? fold(pattern[j]).plain : u32{pattern[j]};
      if (code < 0x80) {
        ascii_[code].set(j + 1);
      } else {
        others_.emplace_back(code, j + 1);
      }
    }
    if (loose_) std::copy(ascii_ + 'a', ascii_ + 'z' + 1, ascii_ + 'A');
    for (size_t edits = 0; edits < width_; ++edits)
      rows_[edits] = ~(~Bits() << (edits + 1)) & inside_;
    places_[0] = {};
    for (size_t j = 0; j <= size_; ++j) {
      starts_.push_back(text_.size());
      if (j < size_) text_ += to_text({&pattern[j], 1});
    }
    text_.append(Guesses::kPadding, '\0');
  }

  // Takes the byte at `depth`, below kMaxWordBytes, after those before it have left it open.
  FG_INLINE Verdict feed(size_t depth, u8 byte) {
    path_[depth] = char(byte);
    const Place before = places_[depth];
    if (FG_UNLIKELY((byte >= 0x80) | (before.pending > 0))) return feed_part(depth, byte);
    places_[depth + 1] = {0, u16(before.characters + 1), 0};
    return step(before.characters, ascii_[byte]);
  }

  // From the first `depth` bytes to the pattern, or -1 if there are too many.
  FG_INLINE int edits(size_t depth) const {
    const Bits* row = &rows_[places_[depth].characters * width_];
    if (!row[width_ - 1][size_]) return -1;
    return int(std::find_if(row, row + width_, [&](const Bits& bits) { return bits[size_]; }) -
               row);
  }

  // Whether the first `depth` bytes have used up every edit, so that the rest must match.
  FG_INLINE bool is_spent(size_t depth) const {
    const Place place = places_[depth];
    if (by_prefix_ || place.pending > 0 || place.characters == 0) return false;
    return width_ == 1 ? !loose_ : rows_[(place.characters + 1) * width_ - 2].none();
  }

  // Calls `visit(front, middle, rest)` with the parts of the few words that can then still match.
  // The rest is as it was typed.
  template <class Visit>
  FG_INLINE void for_each_completion(size_t depth, Visit visit) const {
    const size_t done = places_[depth].characters;
    const Bits* last = &rows_[(done + 1) * width_ - 1];
    const Bits half_swapped = width_ > 1 ? last[-1 - i64(width_)] << 2 & matches_[done] : Bits();
    const auto between = [&](size_t first, size_t end) {
      return std::string_view(&text_[starts_[first]], starts_[end] - starts_[first]);
    };
    const std::string_view front(path_, depth);
    for (size_t j = done - std::min(done, width_); j <= std::min(size_, done + width_); ++j) {
      if ((*last)[j]) visit(front, between(j, j), between(j, size_));
      if (half_swapped[j]) visit(front, between(j - 2, j - 1), between(j, size_));
    }
  }

 private:
  using Bits = std::bitset<kBits>;

  struct Place {
    u32 code;
    u16 characters;
    u16 pending;  // bytes of the character
  };

  // Of a character beyond ASCII.
  FG_NOINLINE Verdict feed_part(size_t depth, u8 byte) {
    if (byte >= 0xce && latin_only_ && byte != 0xe1) return Verdict::kDead;
    Place& place = places_[depth + 1] = places_[depth];
    if (place.pending == 0) {
      place = {leading_bits(byte), place.characters, u16(trailing_bytes(byte))};
    } else {
      place = {place.code << 6 | (byte & 63), place.characters, u16(place.pending - 1)};
    }
    if (place.pending > 0) return Verdict::kOpen;
    const u32 code = loose_ ? fold(place.code).plain : place.code;
    Bits match = code < 0x80 ? ascii_[code] : Bits();
    for (size_t i = 0; code >= 0x80 && i < others_.size(); ++i) {
      if (others_[i].first == code) match.set(others_[i].second);
    }
    return step(place.characters++, match);
  }

  // `match` has the places in the pattern of the next character.
  FG_INLINE Verdict step(size_t done, const Bits match) {
    const Bits swapped = matches_[done] & match << 1;
    matches_[done + 1] = match;
    const Bits *row = &rows_[done * width_], *before = done > 0 ? row - width_ : row;
    Bits* next = &rows_[(done + 1) * width_];
    Bits last = next[0] = row[0] << 1 & match;
    for (size_t e = 1; e < width_; ++e) {
      last = next[e] = (row[e] << 1 & match) | row[e - 1] | ((row[e - 1] | last) << 1 & inside_) |
                       (before[e - 1] << 2 & swapped);
    }
    return last.none()                 ? Verdict::kDead
           : by_prefix_ && last[size_] ? Verdict::kAll
                                       : Verdict::kOpen;
  }

  const size_t size_, width_;
  const bool loose_, by_prefix_;
  const bool latin_only_;  // nobody slips from a Latin word into another script
  Bits inside_, ascii_[0x80];
  std::vector<std::pair<u32, size_t>> others_;
  std::vector<Bits> rows_, matches_;
  std::string text_;            // the pattern
  std::vector<size_t> starts_;  // of its characters
  Place places_[kMaxWordBytes + 1];
  char path_[kMaxWordBytes + Guesses::kPadding];
};

template <size_t kBits>
class Walk {
 public:
  Walk(const Vocabulary& vocabulary, const std::u32string& pattern, const NearQuery& query,
       const std::function<void(Range, int)>& visit)
      : vocabulary_(vocabulary),
        automaton_(pattern, query),
        guesses_(vocabulary),
        visit_(visit),
        reader_(vocabulary, 0),
        scout_(vocabulary, 0) {
    const Vocabulary::Node root = vocabulary.root();
    for (u64 index = root.children.begin; index < root.children.end; ++index) {
      const Vocabulary::Node tier = vocabulary.child(root, index);
      expect_intact(tier.depth == 0);
      if (tier.words.begin >= query.ids.begin && tier.words.begin < query.ids.end) enter(tier);
    }
    for (u32 id : guesses_.finish()) visit({id, id + u64{1}}, query.edits);
  }

 private:
  // Feeds `word` from `depth` on, and leaves that after the byte that decides.
  FG_INLINE Verdict feed(std::string_view word, size_t& depth) {
    Verdict verdict = Verdict::kOpen;
    for (; depth < word.size() && verdict == Verdict::kOpen; ++depth)
      verdict = automaton_.feed(depth, word[depth]);
    return verdict;
  }

  void visit_if_near(u32 id, size_t size) {
    if (const int edits = automaton_.edits(size); edits >= 0 && id != kBoundary)
      visit_({id, id + u64{1}}, edits);
  }

  // The node's own bytes have been fed.
  void enter(const Vocabulary::Node& node) {
    if (node.children.empty()) return scan(node);
    for (u64 index = node.children.begin; index < node.children.end; ++index) {
      const Vocabulary::Node child = vocabulary_.child(node, index);
      expect_intact(child.depth > node.depth);
      const bool ends_here = index == node.children.begin && child.words.begin > node.words.begin;
      if (ends_here) visit_if_near(u32(node.words.begin), node.depth);
      const size_t key = key_of(node, child);
      if (guesses_.seek_again(key, child.words)) continue;
      Verdict verdict = automaton_.feed(node.depth, child.first_byte);
      if (size_t depth = node.depth + 1; verdict == Verdict::kOpen && depth < child.depth) {
        reader_.seek(u32(child.words.begin));
        expect_intact(reader_.word().size() >= child.depth);
        verdict = feed(reader_.word().substr(0, child.depth), depth);
      }
      if (verdict == Verdict::kAll) visit_(child.words, 0);
      if (verdict != Verdict::kOpen) continue;
      automaton_.is_spent(child.depth) ? guess_completions(key, child) : enter(child);
    }
  }

  // The tiers repeat each other's first two bytes, and so the guesses that start with them.
  static size_t key_of(const Vocabulary::Node& parent, const Vocabulary::Node& child) {
    const bool is_shallow = child.depth <= 2 && child.depth == parent.depth + 1;
    return is_shallow ? parent.first_byte << 8 | child.first_byte : Guesses::kNoKey;
  }

  // Hashing a few words is far cheaper than walking a subtree for them.
  FG_INLINE void guess_completions(size_t key, const Vocabulary::Node& node) {
    guesses_.seek(key, node.words, [&](auto add) FG_INLINE_LAMBDA {
      automaton_.for_each_completion(node.depth, add);
    });
  }

  // A word that shares the deciding byte with the one before shares its verdict.
  void scan(const Vocabulary::Node& node) {
    Verdict verdict = Verdict::kOpen;
    size_t depth = node.depth;
    for (reader_.seek(u32(node.words.begin));; reader_.advance()) {
      const std::string_view word = reader_.word();
      if (verdict == Verdict::kOpen || reader_.shared() < depth) {
        expect_intact(word.size() >= node.depth);
        depth = std::max(node.depth, std::min(depth, reader_.shared()));
        verdict = feed(word, depth);
        if (verdict == Verdict::kOpen) visit_if_near(reader_.id(), depth);
        if (verdict == Verdict::kDead && reader_.id() % kLeafWords == 0) skip_pages(node, depth);
      }
      if (verdict == Verdict::kAll) visit_({reader_.id(), reader_.id() + u64{1}}, 0);
      if (reader_.id() + 1 == node.words.end) return;
    }
  }

  // Moves to the last page that opens with the same `depth` bytes as this one.
  void skip_pages(const Vocabulary::Node& node, size_t depth) {
    u32 id = reader_.id();
    for (; id + kLeafWords < node.words.end; id += kLeafWords) {
      scout_.seek(id + kLeafWords);
      if (scout_.word().substr(0, depth) != reader_.word().substr(0, depth)) break;
    }
    if (id != reader_.id()) reader_.seek(id);
  }

  const Vocabulary& vocabulary_;
  Automaton<kBits> automaton_;
  Guesses guesses_;
  const std::function<void(Range, int)>& visit_;
  Vocabulary::Reader reader_, scout_;
};

}  // namespace

void find_near_words(const Vocabulary& vocabulary, const NearQuery& query,
                     const std::function<void(Range, int)>& visit) {
  constexpr size_t kLongest = kMaxWordBytes + kMaxEdits;  // no longer pattern is near any word
  const std::u32string pattern = to_codes(query.text.substr(0, 4 * kLongest + 4));
  if (pattern.size() < 64) {
    Walk<64>(vocabulary, pattern, query, visit);
  } else if (pattern.size() <= kLongest) {
    Walk<kLongest + 1>(vocabulary, pattern, query, visit);
  }
}

}  // namespace fanograms
