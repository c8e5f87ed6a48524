// Fits the weights of a model's parts to held-out text.
#pragma once

#include "model/stream.h"

namespace fanograms {

// Expectation-maximisation, extended to parts that drop out: each round multiplies a weight by what
// its part explains over what it was expected to. `words` is `count` words, boundaries included.
inline void fit_weights(const Model& model, WordReader& words, size_t count, double* weights) {
  constexpr int kMostRounds = 500;
  constexpr double kSettled = 1e-6, kLeastWeight = 1e-6;  // text to come may need any part
  const size_t parts = model.parts();
  std::vector<double> table, window(kWindow * parts);
  WordStream stream(model, [&](const Word* some, size_t size, size_t first) {
    model.score_parts(some, size, window.data());
    table.insert(table.end(), window.begin() + first * parts, window.begin() + size * parts);
  });
  stream.open_with(Word::of(""));
  for (size_t i = 0; i < count; ++i) stream.put(words.next());
  words.expect_end(count);
  stream.finish();

  std::fill_n(weights, parts, 1 / double(parts));
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<double> explained(parts), expected(parts);
    for (const double* row = table.data(); row != table.data() + table.size(); row += parts) {
      double present = 0, mean = 0;
      for (size_t j = 0; j < parts; ++j) {
        present += row[j] >= 0 ? weights[j] : 0;
        mean += row[j] >= 0 ? weights[j] * row[j] : 0;
      }
      for (size_t j = 0; j < parts && mean > 0; ++j) {
        explained[j] += row[j] >= 0 ? row[j] / mean : 0;
        expected[j] += row[j] >= 0 ? 1 / present : 0;
      }
    }
    double sum = 0, change = 0;
    for (size_t j = 0; j < parts; ++j) {
      const double factor = expected[j] > 0 ? explained[j] / expected[j] : 1;
      sum += explained[j] = std::max(weights[j] * factor, kLeastWeight);
    }
    for (size_t j = 0; j < parts; ++j) {
      change += std::abs(explained[j] / sum - weights[j]);
      weights[j] = explained[j] / sum;
    }
    if (change < kSettled) return;
  }
}

}  // namespace fanograms
