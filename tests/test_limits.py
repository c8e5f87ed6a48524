"""Extreme arguments, each in a process with a cap on its memory and its processor time."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.memory

PREAMBLE = """
import resource

def memory(field):
    with open("/proc/self/statm") as file:
        return int(file.read().split()[field]) * resource.getpagesize()

def resident():
    return memory(1)

# A free-threaded interpreter starts with a gigabyte of addresses reserved.
resource.setrlimit(resource.RLIMIT_AS, (memory(0) + (1 << 30),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))

from fanograms import LanguageModel, Ngrams, Predictor, Speller
ngrams = Ngrams()
model, predictor, speller = LanguageModel(ngrams), Predictor(ngrams), Speller(ngrams)
words = ngrams.info["words"]
"""

CASES = {
    "a huge n": """
huge = 10**30
assert ngrams.succ(huge, "the") == ngrams.succ(words, "the")
assert len(ngrams.complete(huge, "")) == len(model.succ(huge, "the")) == words + 1
assert predictor.suggest("the ", huge)[:5] == predictor.suggest("the ")
assert speller.suggest("teh", n=huge)[0].word == "the"
assert model.generate(seed=1, top_k=huge, max_words=huge)
assert not list(ngrams.ngrams(huge))
""",
    "a million arguments": """
many = ["of", "the"] * 500_000
for call in (ngrams.freq, ngrams.logprob, model.logprob):
    assert call(*many) == call(*many[-3:])
for source in (ngrams, model):
    assert source.succ(3, *many) == source.succ(3, "of", "the")
    assert source.score_candidates(["a"], many, many) == source.score_candidates(
        ["a"], many[-2:], many[:2]
    )
assert ngrams.freq_batch([many])[0] == ngrams.freq(*many[-3:])
assert len(model.score_tokens(many)) == len(many) + 1
assert "of" not in dict(predictor.suggest("one ", exclude=many))
""",
    "a megabyte word": """
for word in ("a" * 2**20, "a" + "\\u0301\\u0323" * 2**18):
    assert ngrams.freq(word) == 0 and word not in ngrams
    assert ngrams.complete(3, word) == model.complete(3, word) == ngrams.similar(word, 100) == []
    assert ngrams.tokenize(word) == [[word]]
    assert model.score(word) == model.score(["no such word"])
    assert speller.correct(word) == word
    predictor.learn(f"{word} {word}")
    assert predictor.words() == []
""",
    "a large max_edits": """
assert len(ngrams.similar("abc" * 10, 100)) == words
try:
    ngrams.similar("abc", 10**30)
except ValueError as error:
    assert "100" in str(error)
else:
    raise AssertionError
""",
    "100 MB to correct": """
filler = f"See https://example.org/{'x' * 950}/ now.\\n" * 100_000 + "a" * 2**22
assert speller.correct(f"Teh end.\\n{filler}\\nTeh end.") == f"The end.\\n{filler}\\nThe end."
""",
    "ten million queries": """
def ask(rounds):
    for number in range(rounds):
        word = f"w{number}"
        batch = [("of", "the", word)] * 400
        assert not any(ngrams.freq_batch(batch)) and max(ngrams.logprob_batch(batch)) < 0
        for _ in range(50):
            ngrams.freq("of", "the"), ngrams.logprob("the", word)
            model.logprob("of", word), model.score("of the")
        ngrams.succ(5, "the"), model.succ(5, word), predictor.suggest("of th")
        ngrams.tokenize(word)
        speller.correct("Teh end."), model.generate(seed=number, max_words=2)

ngrams.verify(), ask(200)
before = resident()
ask(10_000)
assert resident() - before < 2**21
""",
    "a thousand opens": """
import os
def reopen(times):
    for number in range(times):
        with Ngrams(in_memory=number % 2) as other:
            assert LanguageModel(other).succ(1, "the") and Predictor(other).suggest("th")
            assert next(other.ngrams(2)) and Speller(other).check("") == []

reopen(50)
before, handles = resident(), os.listdir("/proc/self/fd")
reopen(1000)
assert resident() - before < 2**21 and os.listdir("/proc/self/fd") == handles
""",
}


@pytest.mark.parametrize("name", CASES)
def test_within_the_caps(name):
    done = subprocess.run([sys.executable, "-c", PREAMBLE + CASES[name]], capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")
