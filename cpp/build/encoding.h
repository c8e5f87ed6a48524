// From inputs to the header and sections of a database: the stages of a build, in order.
#pragma once

#include "build/file_writer.h"
#include "build/numbering.h"

namespace fanograms {

struct Encoded {
  Header header{};
  std::vector<Section> sections;
};

// The words of the inputs, after any respelling.
struct Spellings {
  std::vector<std::string_view> words;
  Renumbering ids;  // from those in the inputs to places in `words`
};

// The result depends only on the counts, the order and `min_counts`.
Encoded encode(Workspace& workspace, Inputs inputs, Spellings spellings, int order,
               MinCounts min_counts, bool kneser_ney);

}  // namespace fanograms
