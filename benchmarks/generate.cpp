// Writes sentences whose vocabulary and n-grams keep growing as those of real text do.
//
//   generate TOKENS > corpus.txt
//
// Each word is a habit of the two words before it, a habit of the one before it, or drawn afresh.
// A context's habits are a fixed function of it, so n-grams recur without being remembered. The
// shares are set so that 22 million tokens have about as many distinct n-grams as english.txt.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

using u64 = std::uint64_t;

u64 mix(u64 bits) {
  bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xd1b54a32d192ed03;
  return bits ^ bits >> 32;
}

double fraction(u64 bits) { return (double(bits >> 11) + 0.5) * 0x1p-53; }

// A rank from 1 up with no upper end: Zipf's law for the first 10,000, and a steeper one after.
u64 draw_word(u64 bits) {
  constexpr double kHead = 0.81, kBend = 10000;
  const double drawn = fraction(bits);
  if (drawn < kHead) return u64(std::pow(kBend / 2, drawn / kHead) * 2) - 1;
  return u64(std::fmin(kBend * std::pow((1 - drawn) / (1 - kHead), -2.0), 1e15));
}

u64 draw_habit(u64 context, u64 bits, double variety) {
  return draw_word(mix(context + u64(std::fmin(std::pow(fraction(bits), -variety), 1e15))));
}

void spell(u64 word, std::string& out) {
  for (; word > 0; word = (word - 1) / 100) {
    out += "tnsrhldcmfpgwybvkxjz"[(word - 1) % 20];
    out += "eaoiu"[(word - 1) / 20 % 5];
  }
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return std::fputs("usage: generate TOKENS\n", stderr), 2;
  u64 state = 1;
  const auto random = [&] { return mix(state += 0x2545f4914f6cdd1d); };
  std::string line;
  for (long long left = std::atoll(arguments[1]); left > 0; line.clear()) {
    u64 before = 0, last = 0;
    for (int words = 4 + random() % 30; words > 0 && left > 0; --words, --left) {
      const double choice = fraction(random());
      const u64 word = choice < 0.42   ? draw_habit(mix(mix(before) + last), random(), 1.2)
                       : choice < 0.91 ? draw_habit(mix(~last), random(), 2.1)
                                       : draw_word(random());
      spell(word, line);
      line += ' ';
      before = last;
      last = word;
    }
    line.back() = '\n';
    if (std::fwrite(line.data(), 1, line.size(), stdout) != line.size()) return 1;
  }
}
