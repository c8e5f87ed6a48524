// A weighted mean of language models, over the union of their vocabularies.
#pragma once

#include "model/ngram_model.h"

namespace fanograms {

// A model's unknown word stands for many words, so one that it lacks and another model has gets
// only a small part of that probability. Otherwise a small vocabulary, or an [UNK], would win every
// rare word. The rest stays with the mixture's own unknown word.
class Mixture final : public Model {
 public:
  // Borrows the models. Weights are at least 0, and not all 0. It reads every vocabulary but the
  // largest, to count their union.
  Mixture(const std::vector<const NgramModel*>& models, const double* weights);

  int order() const override { return order_; }
  std::vector<const Database*> databases() const override;
  void score(const Word* words, size_t count, TokenScore* scores) const override;
  size_t parts() const override { return members_.size(); }
  void score_parts(const Word* words, size_t count, double* probabilities) const override;
  std::vector<Candidate> top(const Words& context, const Prefix& prefix,
                             size_t limit) const override;
  bool draw(const Words& context, Random& random, std::string& word) const override;
  bool draw_any(Random& random, std::string& word) const override;
  u64 draw_range() const override { return draw_range_; }

 private:
  struct Member {
    const NgramModel* model;
    double weight;
    double share;  // of its unknown word, for each word that it lacks
    double rest;   // of it, for the mixture's unknown word

    bool has(std::string_view word) const {
      return model->database().vocabulary().find(Word::of(word)) != kUnknown;
    }
  };

  u64 count_union() const;
  // Fills in all of `scores` but their probabilities, and writes each member's.
  void score_members(const Word* words, size_t count, TokenScore* scores,
                     double* probabilities) const;

  std::vector<Member> members_;
  int order_ = 0;
  u64 draw_range_ = 0;
  bool has_unknown_word_ = false;
};

}  // namespace fanograms
