#include "build/encoding.h"

#include <numeric>
#include <optional>

#include "build/extensions.h"
#include "build/kneser_ney_writer.h"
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
    header.tokens.add(word->count);
  }
  if (header.tokens.to_double() == 0) fail(FG_INPUT, "the input holds no words");
  return header;
}

std::vector<Section> compress(Workspace& workspace, const FinalWords& vocabulary,
                              const Levels& levels, bool kneser_ney) {
  const int order = int(levels.size());
  std::optional<SuffixLinks> links[kMaxOrder];
  AdjustedCounts adjusted(order);
  const auto task = kneser_ney ? SuffixLinks::kKeysAndAdjustedCounts : SuffixLinks::kKeys;
  for (int i = 2; i < order; ++i) {
    adjusted[i - 1] =
        &links[i].emplace(workspace, levels[i], levels[i - 1], task).adjusted_suffixes();
  }

  // The longest jobs come first. The file has their sections in the opposite order.
  std::vector<std::function<std::vector<Section>()>> jobs;
  u64 bytes = 0;
  KneserNeyTotals totals{};
  for (int n = order; n >= 1; --n) {
    bytes += (kneser_ney ? 4 : 2) * levels[n - 1].spool.size();
    jobs.push_back([&, n] {
      return write_level(workspace, levels[n - 1], n < order ? &levels[n] : nullptr,
                         links[n - 1] ? &*links[n - 1] : nullptr);
    });
    if (kneser_ney && n > 1 && n < order) {
      jobs.push_back(
          [&, n] { return write_kneser_ney_level(workspace, levels, adjusted, n, totals); });
    }
  }
  if (kneser_ney) {
    jobs.push_back([&] {
      if (order == 1) return total_unigrams(levels[0], nullptr, totals), std::vector<Section>();
      const Spool words = adjust_unigrams(workspace, levels[0], levels[1]);
      total_unigrams(levels[0], &words, totals);
      return write_kneser_ney_level(workspace, levels, {&words, adjusted[1]}, 1, totals);
    });
  }
  jobs.push_back([&] { return write_vocabulary(workspace, vocabulary); });

  workspace.begin_stage("compressing", bytes);
  std::vector<std::vector<Section>> parts(jobs.size());
  workspace.in_parallel(jobs.size(), [&](size_t job) { parts[job] = jobs[job](); });
  std::vector<Section> sections;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    std::move(part->begin(), part->end(), std::back_inserter(sections));
  }
  if (kneser_ney)
    sections.push_back(section_of(workspace, kKneserNeySection, &totals, sizeof totals));
  return sections;
}

}  // namespace

Encoded encode(Workspace& workspace, Inputs inputs, Spellings spellings, int order,
               MinCounts min_counts, bool kneser_ney) {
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
  return {header_for(levels, inputs.sentence_surplus),
          compress(workspace, vocabulary, levels, kneser_ney)};
}

}  // namespace fanograms
