// The C interface: the vocabulary, successors and walks over a level.
#include <tuple>

#include "api/database.h"
#include "query/export.h"
#include "query/near_words.h"
#include "query/successors.h"

using namespace fanograms;

struct fg_cursor : Cursor {
  using Cursor::Cursor;
  std::string lines;
};

int fg_contains(const fg_db* db, const char* word, size_t size) {
  return guarded([&] {
    WordReader reader(word, size);
    const Word only = reader.next();
    reader.expect_end();
    const u32 id = opened(db).vocabulary().find(only);
    return int(id != kUnknown && id != kBoundary);
  });
}

int fg_ids(const fg_db* db, const char* words, size_t size, size_t count, uint32_t* ids) {
  return run_query(db, [=](auto) {
    WordReader reader(words, size);
    find_ids(*db, reader, count, ids);
    reader.expect_end(count);
  });
}

int64_t fg_words(const fg_db* db, const uint32_t* ids, size_t count, char* text, size_t capacity) {
  return guarded([&] {
    const Vocabulary& vocabulary = opened(db).vocabulary();
    WordList words(text, capacity);
    for (size_t i = 0; i < count; ++i) {
      if (ids[i] >= vocabulary.size()) fail(FG_ARGUMENT, "no word has that id");
      words.add(vocabulary, ids[i]);
    }
    return i64(words.size());
  });
}

int64_t fg_complete(const fg_db* db, const char* words, size_t size, size_t count, size_t limit,
                    double* scores, char* text, size_t capacity) {
  return run_query(db, [=](auto cpu) {
    if (limit == 0) fail(FG_ARGUMENT, "ask for at least one word");
    WordReader reader(words, size);
    WordList found(text, capacity);
    top_successors<decltype(cpu)>(*db, reader, count, limit, found, scores);
    return i64(found.size());
  });
}

int64_t fg_similar(const fg_db* db, const char* word, size_t size, int max_edits, char* text,
                   size_t capacity) {
  return guarded([&] {
    if (max_edits < 0 || max_edits > kMaxEdits)
      fail(FG_ARGUMENT, "max_edits must be from 0 to 100");
    std::vector<std::tuple<int, u64, u32>> found;  // edits, the count's complement, and the id
    find_near_words(opened(db).vocabulary(), {{word, size}, max_edits, Likeness::kExact},
                    [&](Range ids, int edits) {
                      found.emplace_back(edits, ~db->level(1).count<Portable>(ids.begin),
                                         u32(ids.begin));
                    });
    std::sort(found.begin(), found.end());
    WordList words(text, capacity);
    for (const auto& entry : found) {
      words.add(db->vocabulary(), std::get<2>(entry));
      words.add(std::to_string(std::get<0>(entry)));
    }
    return i64(words.size());
  });
}

int fg_cursor_open(const fg_db* db, size_t length, fg_cursor** cursor) {
  return guarded([&] {
    if (length < 1 || length > size_t(opened(db).order())) {
      fail(FG_ARGUMENT, "the length must be from 1 to the order");
    }
    *cursor = new fg_cursor(*db, int(length));
  });
}

int64_t fg_cursor_read(fg_cursor* cursor, size_t limit, uint32_t* ids, uint64_t* counts) {
  return guarded([&] { return i64(cursor->read(ids, counts, limit)); });
}

int64_t fg_cursor_read_lines(fg_cursor* cursor, const char** text) {
  return guarded([&] {
    cursor->lines.clear();
    append_count_lines(*cursor, cursor->lines);
    *text = cursor->lines.data();
    return i64(cursor->lines.size());
  });
}

void fg_cursor_close(fg_cursor* cursor) { delete cursor; }
