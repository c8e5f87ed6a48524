// Times the C interface: lookup DATABASE QUERIES single|batch
// Each line of QUERIES is words, a tab and the expected count. Prints nanoseconds for each query.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "include/fanograms.h"

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::string text;
  std::vector<size_t> starts{0};
  std::vector<uint8_t> lengths;
  std::vector<uint64_t> expected;
  std::ifstream file(argv[2]);
  for (std::string line; std::getline(file, line);) {
    const size_t tab = line.find('\t');
    std::istringstream words(line.substr(0, tab));
    lengths.push_back(0);
    for (std::string word; std::getline(words, word, ' '); ++lengths.back()) {
      text += (word == "<s>" ? "" : word) + '\0';
    }
    starts.push_back(text.size());
    expected.push_back(std::stoull(line.substr(tab + 1)));
  }

  // Verifying touches every page, as loading its file does for the peer.
  fg_db* db;
  if (fg_open(argv[1], 0, &db) < 0 || fg_verify(db) < 0) {
    std::fprintf(stderr, "%s\n", fg_error_message());
    return 1;
  }
  const size_t count = lengths.size();
  std::vector<uint64_t> found(count);
  const auto begin = std::chrono::steady_clock::now();
  if (std::string(argv[3]) == "batch") {
    fg_freq_batch(db, text.data(), text.size() - 1, lengths.data(), count, found.data());
  } else {
    for (size_t i = 0; i < count; ++i) {
      found[i] = fg_freq(db, &text[starts[i]], starts[i + 1] - starts[i] - 1, lengths[i]);
    }
  }
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - begin;
  fg_close(db);
  if (found != expected) {
    std::fprintf(stderr, "a count is wrong\n");
    return 1;
  }
  std::printf("%.1f\n", time.count() / count);
}
