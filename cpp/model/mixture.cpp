#include "model/mixture.h"

#include <cmath>
#include <numeric>
#include <unordered_map>

namespace fanograms {
namespace {

u64 known_words(const NgramModel& model) { return model.draw_range() - model.has_unknown_word(); }

}  // namespace

Mixture::Mixture(const std::vector<const NgramModel*>& models, const double* weights) {
  const double* const end = weights + models.size();
  const double sum = std::accumulate(weights, end, 0.0);
  if (!(sum > 0 && std::isfinite(sum)) || *std::min_element(weights, end) < 0) {
    fail(FG_ARGUMENT, "weights must be finite and at least 0, and not all 0");
  }
  for (const NgramModel* model : models) {
    members_.push_back({model, *weights++ / sum, 0, 0});
    order_ = std::max(order_, model->order());
    draw_range_ += model->draw_range();
    has_unknown_word_ |= model->has_unknown_word();
  }
  // The language is taken to have as many words again as all the models know.
  const u64 all = count_union();
  for (Member& member : members_) {
    const u64 lacking = all - std::min(all, known_words(*member.model));
    member.share = 1 / double(all + lacking);
    member.rest = double(all) * member.share;
  }
}

std::vector<const Database*> Mixture::databases() const {
  std::vector<const Database*> all;
  for (const Member& member : members_) all.push_back(&member.model->database());
  return all;
}

u64 Mixture::count_union() const {
  std::vector<Member> by_size = members_;
  std::sort(by_size.begin(), by_size.end(), [](const Member& a, const Member& b) {
    return a.model->draw_range() > b.model->draw_range();
  });
  u64 words = by_size[0].model->draw_range();
  for (auto member = by_size.begin() + 1; member != by_size.end(); ++member) {
    const Vocabulary& vocabulary = member->model->database().vocabulary();
    for (Vocabulary::Reader reader(vocabulary, 0); reader.id() + 1 < vocabulary.size();) {
      reader.advance();
      words += std::none_of(by_size.begin(), member,
                            [&](const Member& larger) { return larger.has(reader.word()); });
    }
  }
  return std::max<u64>(words - has_unknown_word_, 1);
}

void Mixture::score_members(const Word* words, size_t count, TokenScore* scores,
                            double* probabilities) const {
  std::vector<TokenScore> all(members_.size() * count);
  for (size_t m = 0; m < members_.size(); ++m)
    members_[m].model->score(words, count, all.data() + m * count);
  for (size_t i = 0; i < count; ++i) {
    TokenScore& score = scores[i] = {};
    for (size_t m = 0; m < members_.size(); ++m) {
      const TokenScore& own = all[m * count + i];
      score.known |= own.known;
      score.order = std::max(score.order, own.order);
      score.context = std::max(score.context, own.context);
    }
    for (size_t m = 0; m < members_.size(); ++m) {
      const TokenScore& own = all[m * count + i];
      *probabilities++ = own.probability * (own.known     ? 1
                                            : score.known ? members_[m].share
                                                          : members_[m].rest);
    }
  }
}

void Mixture::score(const Word* words, size_t count, TokenScore* scores) const {
  std::vector<double> probabilities(members_.size() * count);
  score_members(words, count, scores, probabilities.data());
  const double* next = probabilities.data();
  for (size_t i = 0; i < count; ++i) {
    for (const Member& member : members_) scores[i].probability += member.weight * *next++;
    scores[i].probability = std::min(scores[i].probability, 1.0);
  }
}

// A word that no model knows says nothing about which of them fits.
void Mixture::score_parts(const Word* words, size_t count, double* probabilities) const {
  TokenScore scores[kWindow];
  score_members(words, count, scores, probabilities);
  for (size_t i = 0; i < count; ++i) {
    if (!scores[i].known) std::fill_n(probabilities + i * parts(), parts(), -1.0);
  }
}

// The threshold algorithm again, over each model's own ranking.
std::vector<Candidate> Mixture::top(const Words& context, const Prefix& prefix,
                                    size_t limit) const {
  limit = std::min<size_t>(limit, draw_range_);
  std::unordered_map<std::string, double> seen;
  const auto consider = [&](std::string_view word) {
    const auto [entry, is_new] = seen.emplace(word, 0);
    if (is_new) entry->second = score_after(context, word).probability;
  };
  if (has_unknown_word_ && kUnknownWord.substr(0, prefix.text.size()) == prefix.text)
    consider(kUnknownWord);
  for (size_t depth = 2 * limit;; depth *= 4) {
    double unread = 0;
    bool exhausted = true;
    for (const Member& member : members_) {
      const std::vector<Candidate> head = member.model->top(context, prefix, depth);
      for (const Candidate& candidate : head) consider(candidate.word);
      const double lacking =
          member.share * member.model->score_after(context, kUnknownWord).probability;
      unread +=
          member.weight * std::max(head.size() == depth ? head.back().probability : 0, lacking);
      exhausted &= head.size() < depth;
    }
    std::vector<Candidate> best;
    for (const auto& [word, probability] : seen) {
      if (probability > 0) best.push_back({word, probability});
    }
    keep_likeliest(best, limit);
    if (exhausted || (best.size() == limit && best.back().probability >= unread)) return best;
  }
}

bool Mixture::draw(const Words& context, Random& random, std::string& word) const {
  double left = random.fraction();
  auto member = members_.begin();
  while (member + 1 != members_.end() && (left -= member->weight) >= 0) ++member;
  if (member->model->draw(context, random, word) && word != kUnknownWord) return true;
  if (member->model->score_after(context, kUnknownWord).probability == 0) return false;
  if (random.fraction() < member->rest) {
    word = kUnknownWord;
    return has_unknown_word_;
  }
  // One of the words that it lacks, of which there is at least one.
  for (u64 tries = 0; tries < 64 * draw_range_; ++tries) {
    if (draw_any(random, word) && word != kUnknownWord && !member->has(word)) return true;
  }
  return false;
}

// A word counts only when it comes from the first model that has it.
bool Mixture::draw_any(Random& random, std::string& word) const {
  u64 place = random.below(draw_range_);
  auto member = members_.begin();
  for (; place >= member->model->draw_range(); ++member) place -= member->model->draw_range();
  member->model->draw_any(random, word);
  return std::none_of(members_.begin(), member,
                      [&](const Member& earlier) { return earlier.has(word); });
}

}  // namespace fanograms
