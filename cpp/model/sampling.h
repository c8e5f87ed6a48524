// Draws the next word from a model, exactly, without visiting its whole vocabulary.
#pragma once

#include <optional>

#include "model/model.h"

namespace fanograms {

// Each word's chance is in proportion to its probability to the power 1 / temperature. With `top_k`
// above 0, only that many of the likeliest take part. Gives nothing if no word is possible.
std::optional<std::string> sample_word(const Model& model, const Words& context, double temperature,
                                       size_t top_k, Random& random);

}  // namespace fanograms
