// Passes any number of words to a model, a window at a time.
#pragma once

#include <cmath>

#include "model/model.h"

namespace fanograms {

// Calls `flush(words, count, first)` whenever a window is full. The words before `first` have been
// passed already, and are there again as context.
template <class Flush>
class WordStream {
 public:
  WordStream(const Ranker& model, Flush flush) : overlap_(model.order() - 1), flush_(flush) {}

  // The word's text must last as long as the stream.
  FG_INLINE void put(const Word& word) {
    words_[size_++] = word;
    if (size_ == kWindow) finish();
  }

  // A word that is only context.
  void open_with(const Word& word) {
    put(word);
    first_ = size_;
  }

  void finish() {
    if (size_ > first_) flush_(words_, size_, first_);
    first_ = std::min(size_, overlap_);
    std::copy(words_ + size_ - first_, words_ + size_, words_);
    size_ = first_;
  }

 private:
  const size_t overlap_;
  Flush flush_;
  size_t size_ = 0, first_ = 0;
  Word words_[kWindow];
};

// Scores items, each of one sentence or more, from an opening boundary on.
class ItemScorer {
 public:
  // `results` gets each item's log probability. `totals` may be null, and is added to.
  ItemScorer(const Ranker& model, double* results, fg_totals* totals)
      : model_(model), results_(results), totals_(totals), stream_(model, Flush{this}) {
    stream_.open_with(kBoundaryWord);
  }

  FG_INLINE void put(const Word& word) {
    ends_item_[queued_++ % kWindow] = false;
    stream_.put(word);
  }

  void end_sentence(bool ends_item) {
    ends_item_[queued_++ % kWindow] = ends_item;
    stream_.put(kBoundaryWord);
  }

  void finish() { stream_.finish(); }

 private:
  static constexpr Word kBoundaryWord{"", 0, {}};

  struct Flush {
    ItemScorer* scorer;
    void operator()(const Word* words, size_t count, size_t first) const {
      scorer->add(words, count, first);
    }
  };

  // Probabilities are multiplied, since a logarithm costs as much as a tenth of a token.
  void add(const Word* words, size_t count, size_t first) {
    TokenScore scores[kWindow];
    model_.score(words, count, scores);
    for (size_t i = first; i < count; ++i) {
      const double probability = scores[i].probability;
      if (FG_UNLIKELY(product_ * probability < 1e-280)) {
        sum_ += std::log(product_);
        product_ = 1;
      }
      product_ *= probability;
      if (ends_item_[scored_++ % kWindow]) {
        *results_++ = sum_ + std::log(product_);
        sum_ = 0;
        product_ = 1;
      }
      if (!totals_) continue;
      ++totals_->tokens;
      totals_->unknown_words += !scores[i].known;
      if (scores[i].known) totals_->known_logprob += std::log(probability);
    }
  }

  const Ranker& model_;
  double* results_;
  fg_totals* totals_;
  WordStream<Flush> stream_;
  bool ends_item_[kWindow];
  size_t queued_ = 0, scored_ = 0;
  double product_ = 1, sum_ = 0;
};

}  // namespace fanograms
