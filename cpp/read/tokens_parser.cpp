#include "read/parser.h"

namespace fanograms {
namespace {

class TokensParser final : public Parser {
 public:
  explicit TokensParser(Intake& intake) : intake_(intake) {}

 private:
  std::string_view parse(std::string_view text, bool) override {
    const char* const end = text.data() + text.size();
    for (const char* at = text.data();;) {
      const char* stop = find_ascii_space(at);
      // One byte over the limit is enough to remember of a word that is too long.
      if (stop == end) return {at, std::min<size_t>(end - at, kMaxWordBytes + 1)};
      if (stop != at) put(Word::of_padded(at, stop - at));
      if (*stop == '\n') {
        held_closers_ = 0;
        intake_.out.end_sentence();
      }
      at = stop + 1;
    }
  }

  // Markers at the ends of a line are its boundaries. Elsewhere they are words.
  FG_INLINE void put(const Word& word) {
    if (FG_UNLIKELY(word.data[0] == '<' || held_closers_ > 0)) {
      if (word.text() == "<s>" && !intake_.out.in_sentence() && held_closers_ == 0) return;
      if (word.text() == "</s>") {
        ++held_closers_;
        return;
      }
      for (; held_closers_ > 0; --held_closers_) {
        intake_.out.put_word(intake_.words.intern(Word::of("</s>")));
      }
    }
    intake_.out.put_word(intake_.words.intern(word));
  }

  Intake& intake_;
  u64 held_closers_ = 0;
};

}  // namespace

std::unique_ptr<Parser> make_tokens_parser(Intake& intake) {
  return std::make_unique<TokensParser>(intake);
}

}  // namespace fanograms
