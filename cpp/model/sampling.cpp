// Away from temperature 1 this is rejection sampling, with the model's own draws as proposals.
#include "model/sampling.h"

#include <cmath>

namespace fanograms {
namespace {

constexpr size_t kHeadWords = 64;

// Far more than an intact model needs.
u64 most_tries(const Model& model) { return 100'000 + 200 * model.draw_range(); }

// Draws straight from `head`. If there may be other words, none is likelier than the head's last,
// which bounds how far the power can raise it against its plain probability.
std::string sample_with_head(const Model& model, const Words& context,
                             const std::vector<Candidate>& head, bool has_tail, double power,
                             Random& random) {
  const double most = head.front().probability, least = head.back().probability;
  std::vector<double> sums;
  for (const Candidate& candidate : head) {
    sums.push_back((sums.empty() ? 0 : sums.back()) +
                   std::pow(candidate.probability / most, power));
  }
  const double tail = has_tail ? std::pow(least / most, power) / least : 0;
  std::string word;
  for (u64 tries = most_tries(model); tries > 0; --tries) {
    const auto found =
        std::upper_bound(sums.begin(), sums.end(), random.fraction() * (sums.back() + tail));
    if (found != sums.end()) return head[found - sums.begin()].word;
    if (has_tail && model.draw(context, random, word) &&
        std::none_of(head.begin(), head.end(),
                     [&](const Candidate& other) { return other.word == word; }) &&
        random.fraction() <
            std::pow(model.score_after(context, word).probability / least, power - 1)) {
      return word;
    }
  }
  fail(FG_DATABASE, "the database is damaged");
}

// A power up to 1 is concave, so it lies under its tangent at the uniform probability. That tangent
// is a mixture of the uniform distribution and the model's.
std::string sample_flattened(const Model& model, const Words& context, double power,
                             Random& random) {
  std::string word;
  for (u64 tries = most_tries(model); tries > 0; --tries) {
    if (!(random.fraction() < power ? model.draw(context, random, word)
                                    : model.draw_any(random, word)))
      continue;
    if (power == 1) return word;
    const double ratio = model.score_after(context, word).probability * double(model.draw_range());
    if (random.fraction() * (1 - power + power * ratio) < std::pow(ratio, power)) return word;
  }
  fail(FG_DATABASE, "the database is damaged");
}

}  // namespace

std::optional<std::string> sample_word(const Model& model, const Words& context, double temperature,
                                       size_t top_k, Random& random) {
  const double power = 1 / temperature;
  const bool needs_head = top_k > 0 || power > 1;
  const std::vector<Candidate> head = model.top(context, {},
                                                top_k > 0    ? top_k
                                                : needs_head ? kHeadWords
                                                             : 1);
  if (head.empty()) return std::nullopt;
  if (!needs_head) return sample_flattened(model, context, power, random);
  return sample_with_head(model, context, head, top_k == 0 && head.size() == kHeadWords, power,
                          random);
}

}  // namespace fanograms
