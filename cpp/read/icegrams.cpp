#include "read/icegrams.h"

#include "read/icegrams_lists.h"
#include "text/folding.h"

namespace fanograms {
namespace {

using namespace icegrams;

// Byte i + 1 of a stored word stands for letter i.
constexpr std::u16string_view kAlphabet =
    u"!$%'(),-./0123456789:;?ABCDEFGHIJKLMNOPQRSTUVWXYZ[]abcdefghijklmnopqrstuvwxyz"
    u"°²³´µÀÁÄÅÆÉÍÐÓÖØÚÜÝÞßàáäåæçèéêëíîïðóôöøúüýþʹ‘’“”€";

// In the order of their offsets, which follow the 16 bytes of the version line.
enum Part {
  kWordTrie,
  kDistinctCounts,
  kUnigramEnds,
  kBigramIds,
  kBigramEnds,
  kTrigramIds,
  kUnigramCounts,
  kBigramCounts,
  kTrigramCounts,
  kWords,
};

std::string to_utf8(Bytes letters) {
  std::u32string word;
  for (size_t i = 0; i < letters.size; ++i) {
    expect(letters.data[i] >= 1 && letters.data[i] <= kAlphabet.size());
    word += kAlphabet[letters.data[i] - 1];
  }
  return to_text(word);
}

// The lists of one level: their ids go on rising from one list to the next.
class IdLists {
 public:
  explicit IdLists(Input in) : values_(in) {}

  void open_list() { base_ = last_; }
  FG_INLINE u64 next() { return (last_ = values_.next()) - base_; }

 private:
  PartitionedList values_;
  u64 base_ = 0, last_ = 0;
};

class Importer {
 public:
  Importer(Intake& intake, Bytes model) : intake_(intake), model_(model) {}

  void read_words(Bytes unzipped) {
    const auto add = [&](Bytes letters) {
      ids_.push_back(intake_.words.intern(Word::of(to_utf8(letters))));
    };
    if (unzipped.size > 0) {
      for (Input in(unzipped); in.rest().size > 0; in.take(1)) {
        const Bytes rest = in.rest();
        add(in.take(std::find(rest.data, rest.data + rest.size, 0) - rest.data));
      }
      return;
    }
    Input header = part(kWords).from(4);
    Input letters = part(kWords).from(header.get<u32>());
    RisingList ends(header);
    for (u64 begin = ends.next(); ends.left() > 0;) {
      const u64 end = ends.next();
      add(letters.take(end - std::exchange(begin, end)));
    }
  }

  void read_unigrams() {
    CountList counts = counts_of(1, kUnigramCounts);
    for (u32 id : ids_) {
      const u64 count = counts.next();
      if (id == kBoundary) intake_.out.totals().sentence_surplus -= count;
      put({id}, 1, count);
    }
  }

  // Also at order 1, since the number of sentences is the sum of the boundary's bigrams.
  void read_bigrams() {
    RisingList ends(part(kUnigramEnds));
    expect(ends.left() == ids_.size() + 1 && ends.next() == 0);
    IdLists lists(part(kBigramIds));
    CountList counts = counts_of(2, kBigramCounts);
    begins_.push_back(0);
    for (u32 first : ids_) {
      lists.open_list();
      for (const u64 end = ends.next(); seconds_.size() < end;) {
        const u64 second = lists.next(), count = counts.next();
        expect(second < ids_.size());
        seconds_.push_back(u32(second));
        if (first == kBoundary) intake_.out.totals().sentence_surplus += count;
        if (intake_.order >= 2) put({first, ids_[second]}, 2, count);
      }
      begins_.push_back(seconds_.size());
    }
  }

  // A trigram's id is the rank of its last word among the successors of its second.
  void read_trigrams() {
    RisingList ends(part(kBigramEnds));
    expect(ends.left() == seconds_.size() + 1 && ends.next() == 0);
    IdLists lists(part(kTrigramIds));
    CountList counts = counts_of(3, kTrigramCounts);
    u64 done = 0;
    for (size_t first = 0; first < ids_.size(); ++first) {
      for (u64 bigram = begins_[first]; bigram < begins_[first + 1]; ++bigram) {
        const u32 second = seconds_[bigram];
        lists.open_list();
        for (const u64 end = ends.next(); done < end; ++done) {
          const u64 rank = lists.next();
          expect(rank < begins_[second + 1] - begins_[second]);
          const u32 third = seconds_[begins_[second] + rank];
          put({ids_[first], ids_[second], ids_[third]}, 3, counts.next());
        }
      }
    }
  }

 private:
  Input part(Part which) const { return model_.from(model_.from(16 + 4 * which).get<u32>()); }

  CountList counts_of(int level, Part which) const {
    Input tables = part(kDistinctCounts);
    Bytes table;
    for (int i = 0; i <= level; ++i) table = tables.take(u64{4} * tables.get<u32>());
    return {part(which), table};
  }

  // Published models are complete but for an empty entry for two boundaries. Any other zero or
  // padding leaves a gap that the builder must fill.
  FG_INLINE void put(const WordIds& words, int length, u64 count) {
    const auto boundaries = std::count(words.begin(), words.begin() + length, kBoundary);
    if (boundaries == length && length > 1) return;
    const bool padded = boundaries == 2 && words[1] == kBoundary;
    if (count == 0) intake_.out.totals().incomplete = true;
    if (count == 0 || padded) return intake_.out.put_listed_row(words, length, count);
    intake_.out.put_row(words, length, count);
  }

  Intake& intake_;
  const Input model_;
  std::vector<u32> ids_;      // provisional ids by the model's own
  std::vector<u64> begins_;   // of each word's bigrams
  std::vector<u32> seconds_;  // of each bigram
};

}  // namespace

void read_icegrams(Intake& intake, Bytes model, Bytes unzipped_words) {
  intake.check_model_order(3);
  Importer importer(intake, model);
  importer.read_words(unzipped_words);
  importer.read_unigrams();
  importer.read_bigrams();
  if (intake.order == 3) importer.read_trigrams();
}

}  // namespace fanograms
