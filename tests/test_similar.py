"""What people who write their own backend use: near words, and scoring a slot."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import zipf_corpus

from fanograms import LanguageModel


def edits(a, b):
    """Optimal string alignment."""
    rows = [[i + j if not i * j else 0 for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            best = min(
                rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] != b[j - 1])
            )
            if i > 1 and j > 1 and (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]):
                best = min(best, rows[i - 2][j - 2] + 1)
            rows[i][j] = best
    return rows[-1][-1]


def check_similar(ngrams, words, word, most):
    found = ngrams.similar(word, most)
    near = ((w, edits(word, w)) for w in words if abs(len(w) - len(word)) <= most)
    assert sorted(found) == sorted(pair for pair in near if pair[1] <= most)
    assert found == sorted(found, key=lambda pair: (pair[1], -ngrams.freq(pair[0])))


letters = st.text("abéè語😀\0\ud800", max_size=6)


@given(
    st.lists(letters.filter(bool), min_size=1, max_size=30),
    letters,
    st.integers(0, 7),
    st.sampled_from([0, 70]),
)
def test_small_vocabularies(make, words, word, most, stem):
    words = ["x" * stem + w for w in words]
    check_similar(make([words]), set(words), "x" * stem + word, most)


@pytest.mark.parametrize("first_letter", "aаあ")
def test_a_vocabulary_with_branches(make, first_letter):
    script = {ord("a") + i: ord(first_letter) + i for i in range(26)}
    sentences = [[word.translate(script) for word in s] for s in zipf_corpus(9000, 60_000)]
    rng = random.Random(1)
    ngrams, words = make(sentences, order=1), sorted({w for s in sentences for w in s})
    for word in ("", "a", "zb", *rng.sample(words, 6)):
        check_similar(ngrams, words, word, rng.choice([1, 2]))


def test_limits(make):
    ngrams = make(["a"])
    assert ngrams.similar("b" * 2**20, 100) == []
    assert ngrams.similar("b" * 100, 100) == [("a", 100)]
    for most in (-1, 101, 10**30):
        with pytest.raises(ValueError, match="max_edits"):
            ngrams.similar("a", most)


@pytest.mark.parametrize("order", [1, 3, 5])
def test_score_candidates(make, order):
    sentences = zipf_corpus(300, 100)
    ngrams = make(sentences, order=order)
    candidates = [*{word for s in sentences for word in s}, "never seen"]
    for model in (ngrams, LanguageModel(ngrams)):
        for words in (s for s in sentences[:12] if len(s) > 2):
            for before, after in (
                ([], []),
                (words[:1], words[2:]),
                (["", words[0]], [*words[2:4], ""]),
                (words, words),
            ):
                expected = [
                    sum(
                        model.logprob(*before, word, *after[:i])
                        for i in range(min(len(after) + 1, order))
                    )
                    for word in candidates
                ]
                assert list(model.score_candidates(candidates, before, after)) == pytest.approx(
                    expected
                )
    with pytest.raises(TypeError):
        ngrams.score_candidates("abc")
