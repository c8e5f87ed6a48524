// The ranking score of the counts, for files that have no Kneser-Ney statistics.
#pragma once

#include "model/model.h"
#include "query/successors.h"

namespace fanograms {

// Borrows the database.
class Ranking final : public Ranker {
 public:
  explicit Ranking(const Database& db) : db_(db), prefixes_(db.vocabulary()) {}

  int order() const override { return db_.order(); }
  std::vector<const Database*> databases() const override { return {&db_}; }

  void score(const Word* words, size_t count, TokenScore* scores) const override {
    on_cpu(db_.cpu_path(), [&](auto cpu) {
      WordBatch<kWindow> batch(db_);
      for (size_t i = 0; i < count; ++i) batch.add(words[i]);
      batch.guess();
      batch.confirm();
      std::vector<Search> searches(count);
      for (size_t i = 0, size = 0; i < count; ++i) {
        size = std::min<size_t>(i > 0 && words[i - 1].size == 0 ? 2 : size + 1, order());
        start_query(searches[i], batch.ids() + i + 1 - size, int(size));
      }
      Search::run<decltype(cpu)>(db_, searches.data(), count);
      for (size_t i = 0; i < count; ++i) {
        const bool known = batch.ids()[i] != kUnknown;
        scores[i] = {std::exp(RankingScore::of<decltype(cpu)>(db_, searches[i])), known,
                     u8(order() - 1), known};
      }
    });
  }

  // The best of the commonest successors of each suffix of the context.
  std::vector<Candidate> top(const Words& context, const Prefix& prefix,
                             size_t limit) const override {
    const int size = int(std::min<size_t>(context.size(), order() - 1));
    u32 ids[kMaxOrder];
    for (int i = 0; i < size; ++i) ids[i] = db_.vocabulary().find(context.end()[i - size]);
    std::vector<Range> parts = prefixes_.find(prefix);
    std::vector<u32> found;
    on_cpu(db_.cpu_path(), [&](auto cpu) {
      using Cpu = decltype(cpu);
      Search search;
      search.start(ids, size);
      Search::run<Cpu>(db_, &search, 1);
      const Context lists = Context::of<Cpu>(db_, search);
      for (int j = 0; j <= size; ++j) {
        for (Range& part : parts) part = j > 0 ? lists.lengthen<Cpu>(db_, j, part) : part;
        std::vector<Ranked> best =
            top_counts<Cpu>(db_.level(j + 1), parts.data(), parts.size(), limit);
        to_word_ids<Cpu>(db_, lists, j, best);
        for (const Ranked& entry : best) found.push_back(u32(entry.position));
      }
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<Candidate> best;
    for (u32 id : found) {
      const std::string word = db_.vocabulary().spelling(id);
      best.push_back({word, score_after(context, word).probability});
    }
    keep_likeliest(best, limit);
    return best;
  }

 private:
  const Database& db_;
  const PrefixFinder prefixes_;
};

}  // namespace fanograms
