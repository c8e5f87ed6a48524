#include "api/builder.h"

#include <numeric>

using namespace fanograms;

fg_builder::Lane& fg_builder::lane(size_t index) {
  if (index >= lanes_.size()) fail(FG_ARGUMENT, "no such lane, or reading has ended");
  if (!lanes_[index]) lanes_[index] = std::make_unique<Lane>(workspace, *lexicon_, order_);
  return *lanes_[index];
}

fg_tally fg_builder::commit() {
  for (const auto& lane : lanes_) {
    if (!lane) continue;
    if (lane->parser) fail(FG_ARGUMENT, "a lane has not been given the last chunk of its text");
    lane->intake.out.totals().tally.oversized_words += lane->intake.words.take_oversized();
    committed_.absorb(lane->intake.out.finish());
  }
  return committed_.totals().tally;
}

void fg_builder::roll_back() {
  for (auto& lane : lanes_) lane.reset();
  workspace.resume();
}

const std::vector<std::string_view>& fg_builder::words() {
  if (!lanes_.empty()) {
    lanes_.clear();
    lexicon_->freeze();
    words_ = lexicon_->words();
  }
  return words_;
}

void fg_builder::respell(WordReader& spellings, size_t count) {
  if (!respelt_) respelt_ = std::make_unique<Lexicon>();
  for (size_t i = 0; i < count; ++i) {
    const Word word = spellings.next();
    if ((word.size == 0) != respelt_ids_.empty()) {
      fail(FG_ARGUMENT, "the boundary, and no other word, must stay empty");
    }
    respelt_ids_.push_back(
        respelt_->intern(word.size > kMaxWordBytes ? Word::of(kUnknownWord) : word));
  }
  spellings.expect_end(count);
}

void fg_builder::encode(const uint64_t* min_counts, bool kneser_ney, std::string_view settings) {
  if (words().empty()) fail(FG_ARGUMENT, "a builder can be finished only once");
  Spellings spellings{std::exchange(words_, {}), {}};
  if (respelt_) {
    if (respelt_ids_.size() != spellings.words.size()) fail(FG_ARGUMENT, "respell every word");
    lexicon_ = std::move(respelt_);
    lexicon_->freeze();
    spellings.words = lexicon_->words();
    spellings.ids.new_ids = std::move(respelt_ids_);
  } else {
    spellings.ids.new_ids.resize(spellings.words.size());
    std::iota(spellings.ids.new_ids.begin(), spellings.ids.new_ids.end(), 0);
  }
  spellings.ids.size = u32(spellings.words.size());

  MinCounts least{};
  std::copy_n(min_counts, order_, least.begin());
  if (!std::is_sorted(least.begin() + 1, least.begin() + order_)) {
    fail(FG_ARGUMENT, "min_count may not fall from order 2 up");
  }
  encoded_ = fanograms::encode(workspace, committed_.finish(), std::move(spellings), order_, least,
                               kneser_ney);
  encoded_->sections.insert(
      encoded_->sections.begin(),
      section_of(workspace, kSettingsSection, settings.data(), settings.size()));
  lexicon_.reset();
}

void fg_builder::write(int file) {
  if (!encoded_) fail(FG_ARGUMENT, "there is nothing to write");
  Encoded encoded = *std::exchange(encoded_, std::nullopt);
  write_file(workspace, file, encoded.header, std::move(encoded.sections));
}
