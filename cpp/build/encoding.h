// From inputs to the header and sections of a database: the stages of a build, in order.
#pragma once

#include <optional>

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
class Encoder {
 public:
  // Chooses the ids under which the inputs will be sorted.
  Encoder(Workspace& workspace, Inputs inputs, Spellings spellings, int order,
          MinCounts min_counts);

  // For a cluster: see shards.h. Every plan has the same number of parts, and their sums are added
  // in order.
  void save_plan(size_t shard, size_t parts, fg_file file);
  void add_sum(Levels sum);

  // Call once.
  Encoded finish(bool kneser_ney);

 private:
  void choose_final_ids(std::vector<u64> counts);

  Workspace& workspace_;
  Inputs inputs_;
  Spellings spellings_;
  const int order_;
  MinCounts min_counts_;
  std::optional<FinalWords> vocabulary_;  // once the ids are final
  std::vector<u32> cuts_;
  Levels sums_;
};

}  // namespace fanograms
