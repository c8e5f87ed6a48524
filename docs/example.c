/* Prints the count of a word, and the three commonest words after it. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "fanograms.h"

static int print_word(const fg_db* db, const char* word) {
  const int64_t count = fg_freq(db, word, strlen(word), 1);
  if (count < 0) return 1;
  printf("%" PRId64 "\n", count);

  /* With its NUL, the word is a context of one word and then an empty prefix. */
  double scores[3];
  char text[3 * 1025];
  const int64_t size = fg_complete(db, word, strlen(word) + 1, 1, 3, scores, text, sizeof text);
  if (size < 0) return 1;
  const double* score = scores;
  for (const char* next = text; next < text + size; next += strlen(next) + 1) {
    printf("%s\t%.4f\n", next, *score++);
  }
  return 0;
}

int main(int count, char** arguments) {
  if (count != 3) {
    fputs("usage: example DB WORD\n", stderr);
    return 2;
  }
  fg_db* db = NULL;
  const int failed = fg_open(arguments[1], 0, &db) != FG_OK || print_word(db, arguments[2]);
  if (failed) fprintf(stderr, "%s\n", fg_error_message());
  fg_close(db);
  return failed;
}
