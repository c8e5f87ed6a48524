#include "read/database.h"

#include "read/trie.h"

namespace fanograms {
namespace {

class DatabaseTrie {
 public:
  DatabaseTrie(const Database& db, InputWriter& out) : db_(db), out_(out) {}

  void open_level(int length) {
    length_ = length;
    parent_ = position_ = 0;
  }

  template <class Visit>
  void read_list(Visit visit) {
    const Level& level = db_.level(length_);
    const Range list = length_ == 1 ? Range{0, level.size()}
                                    : db_.level(length_ - 1).children<Portable>(parent_++);
    expect_intact(list.begin == position_);
    for (; position_ < list.end; ++position_) {
      visit(length_ == 1 ? position_ : level.key<Portable>(list, position_),
            level.count<Portable>(position_));
    }
  }

  // The boundary is in level 1 even if it has no count.
  void put(const WordIds& words, int length, u64 count) {
    if (count > 0) out_.put_row(words, length, count);
  }

 private:
  const Database& db_;
  InputWriter& out_;
  int length_ = 0;
  u64 parent_ = 0, position_ = 0;
};

}  // namespace

void read_database(Intake& intake, const Database& db) {
  intake.check_model_order(db.order());
  db.sections().verify([&] {
    intake.workspace.check_cancelled();
    db.image().evict();
  });
  std::vector<u32> ids;
  for (Vocabulary::Reader word(db.vocabulary(), 0);; word.advance()) {
    ids.push_back(intake.words.intern(Word::of(word.word())));
    if (ids.size() == db.vocabulary().size()) break;
  }
  intake.out.totals().sentence_surplus +=
      db.header().sentences - db.level(1).count<Portable>(kBoundary);
  DatabaseTrie trie(db, intake.out);
  read_trie(intake.workspace, db.image(), ids, intake.order, trie);
}

}  // namespace fanograms
