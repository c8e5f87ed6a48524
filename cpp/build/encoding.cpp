#include "build/encoding.h"

#include <numeric>
#include <optional>

#include "build/level_writer.h"
#include "build/merge.h"
#include "build/vocabulary_writer.h"

namespace fanograms {
namespace {

Run boundary_row(Workspace& workspace, u64 count) {
  RunWriter out(workspace, 1);
  out.put({kBoundary}, count, true);
  return out.finish();
}

// Final ids follow from the unigram counts. Where some of those are still to be derived, that is
// done first, under the provisional ids, and the completed levels become the inputs.
std::vector<u64> final_word_counts(Workspace& workspace, Inputs& inputs, Renumbering& ids,
                                   int order) {
  std::vector<u64> counts = count_words(workspace, inputs, ids);
  if (!inputs.incomplete || std::count(counts.begin() + 1, counts.end(), 0) == 0) return counts;
  inputs.rows = count_ngrams(workspace, inputs, ids, order, {});
  ids.new_ids.resize(ids.size);
  std::iota(ids.new_ids.begin(), ids.new_ids.end(), 0);
  return count_words(workspace, inputs, ids);
}

// The boundary has a place in level 1 even if it has no count.
void add_boundary(Workspace& workspace, Run& unigrams) {
  std::vector<Run> runs;
  runs.push_back(std::move(unigrams));
  runs.push_back(boundary_row(workspace, 0));
  unigrams = merge_runs(workspace, 1, std::move(runs), Combine::kSum, 0);
}

Header header_for(const Levels& levels, u64 sentence_surplus) {
  Header header{};
  header.order = levels.size();
  for (size_t i = 0; i < levels.size(); ++i) {
    if (levels[i].kept >= kMaxNgrams) fail(FG_INPUT, "one order has over 2^45 n-grams, the limit");
    header.level_sizes[i] = levels[i].kept;
    header.least_counts[i] = levels[i].kept ? levels[i].least_kept_count : 0;
  }
  for (RunReader word(levels[0]); word.next();) {
    if (word->words[0] == kBoundary) header.sentences = word->count + sentence_surplus;
    header.tokens[1] += (header.tokens[0] += word->count) < word->count;
  }
  if ((header.tokens[0] | header.tokens[1]) == 0) fail(FG_INPUT, "the input holds no words");
  return header;
}

}  // namespace

Encoded encode(Workspace& workspace, Inputs inputs, Spellings spellings, int order,
               MinCounts min_counts) {
  if (const u64 markers = std::max(inputs.openings, inputs.closings)) {
    inputs.rows.push_back(boundary_row(workspace, markers));
  }
  Renumbering final_ids;
  std::vector<u64> counts = final_word_counts(workspace, inputs, spellings.ids, order);
  const FinalWords vocabulary = number_words(std::move(spellings.words), std::move(counts),
                                             std::exchange(min_counts[0], 0), final_ids);
  for (u32& id : spellings.ids.new_ids) id = final_ids.new_ids[id];
  final_ids.new_ids = std::move(spellings.ids.new_ids);

  Levels levels = count_ngrams(workspace, inputs, final_ids, order, min_counts);
  final_ids = {};
  add_boundary(workspace, levels[0]);
  Encoded encoded{header_for(levels, inputs.sentence_surplus), {}};

  std::optional<SuffixLinks> links[kMaxOrder];
  for (int i = 2; i < order; ++i) links[i].emplace(workspace, levels[i], levels[i - 1]);

  u64 bytes = 0;
  for (const Run& level : levels) bytes += 2 * level.spool.size();
  workspace.begin_stage("compressing", bytes);
  std::vector<std::vector<Section>> parts(order + 1);  // the vocabulary, then each level
  workspace.in_parallel(parts.size(), [&](size_t task) {
    const int n = order - int(task);
    parts[n] = n == 0 ? write_vocabulary(workspace, vocabulary)
                      : write_level(workspace, levels[n - 1], n < order ? &levels[n] : nullptr,
                                    links[n - 1] ? &*links[n - 1] : nullptr);
  });
  for (std::vector<Section>& part : parts) {
    std::move(part.begin(), part.end(), std::back_inserter(encoded.sections));
  }
  return encoded;
}

}  // namespace fanograms
