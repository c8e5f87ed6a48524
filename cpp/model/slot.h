// Scores many ways of going on from one context, several to a window.
#pragma once

#include <cmath>

#include "model/model.h"

namespace fanograms {

// Words must last until `finish`.
class SlotScorer {
 public:
  // The probability of an unknown word is multiplied by `unknown_factor`.
  SlotScorer(const Ranker& ranker, const Words& before, double unknown_factor)
      : ranker_(ranker),
        before_(before.end() - std::min<size_t>(before.size(), ranker.order() - 1), before.end()),
        unknown_factor_(unknown_factor) {}

  // Sets `*result` to the log probability of `words` and the few `after`, by the time of `finish`.
  void add(std::initializer_list<Word> words, const Word* after, size_t count, double* result) {
    // After a short context, the words of another candidate would count as part of it.
    const bool is_open =
        before_.size() + 1 < size_t(ranker_.order()) && (before_.empty() || before_[0].size != 0);
    if (is_open || size_ + before_.size() + words.size() + count > kWindow) finish();
    Word* first = std::copy(before_.begin(), before_.end(), window_ + size_);
    size_ = std::copy_n(after, count, std::copy(words.begin(), words.end(), first)) - window_;
    pending_[count_++] = {size_t(first - window_), size_, result};
  }

  void finish() {
    TokenScore scores[kWindow];
    if (size_ > 0) ranker_.score(window_, size_, scores);
    for (size_t k = 0; k < count_; ++k) {
      double product = 1;
      for (size_t i = pending_[k].begin; i < pending_[k].end; ++i) {
        product *= scores[i].probability * (scores[i].known ? 1 : unknown_factor_);
      }
      *pending_[k].result = std::log(product);
    }
    size_ = count_ = 0;
  }

 private:
  struct Pending {
    size_t begin, end;
    double* result;
  };

  const Ranker& ranker_;
  const Words before_;
  const double unknown_factor_;
  size_t size_ = 0, count_ = 0;
  Word window_[kWindow];
  Pending pending_[kWindow];
};

}  // namespace fanograms
