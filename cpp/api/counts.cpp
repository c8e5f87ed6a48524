// The C interface: counts and ranking scores.
#include "query/counts.h"

#include "api/database.h"

using namespace fanograms;

namespace {

FG_INLINE void expect_words(size_t count) {
  if (FG_UNLIKELY(count == 0)) fail(FG_ARGUMENT, "an n-gram needs at least one word");
}

template <class Answer, class Result>
FG_INLINE Result one(const fg_db* db, const char* words, size_t size, size_t count) {
  return run_query(db, [=](auto cpu) {
    expect_words(count);
    return Result(ask<Answer, decltype(cpu)>(*db, words, size, count));
  });
}

template <class Answer>
int batch(const fg_db* db, const char* words, size_t size, const u8* lengths, size_t count,
          typename Answer::Result* results) {
  return run_query(db, [=](auto cpu) {
    ask_all<Answer, decltype(cpu)>(*db, words, size, lengths, count, results);
  });
}

template <class Answer>
int id_batch(const fg_db* db, const u32* ids, size_t length, size_t count,
             typename Answer::Result* results) {
  return run_query(db, [=](auto cpu) {
    expect_words(length);
    ask_ids<Answer, decltype(cpu)>(*db, ids, length, count, results);
  });
}

}  // namespace

int64_t fg_freq(const fg_db* db, const char* words, size_t size, size_t count) {
  return one<Frequency, i64>(db, words, size, count);
}

double fg_logprob(const fg_db* db, const char* words, size_t size, size_t count) {
  return one<RankingScore, double>(db, words, size, count);
}

int fg_freq_batch(const fg_db* db, const char* words, size_t size, const uint8_t* lengths,
                  size_t count, uint64_t* results) {
  return batch<Frequency>(db, words, size, lengths, count, results);
}

int fg_logprob_batch(const fg_db* db, const char* words, size_t size, const uint8_t* lengths,
                     size_t count, double* results) {
  return batch<RankingScore>(db, words, size, lengths, count, results);
}

int fg_freq_ids(const fg_db* db, const uint32_t* ids, size_t length, size_t count,
                uint64_t* results) {
  return id_batch<Frequency>(db, ids, length, count, results);
}

int fg_logprob_ids(const fg_db* db, const uint32_t* ids, size_t length, size_t count,
                   double* results) {
  return id_batch<RankingScore>(db, ids, length, count, results);
}
