"""Every answer against a Counter, on both processor paths."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import (
    MAX_COUNT,
    Oracle,
    complete_counts,
    corpora,
    count_ngrams,
    orders,
    prune,
    stored,
    zipf_corpus,
)

pytestmark = pytest.mark.usefixtures("cpu_path")


def random_queries(words, size, seed=1):
    rng = random.Random(seed)
    words = [*sorted(words), "", "", "never seen"]
    return [tuple(rng.choices(words, k=rng.randint(1, 6))) for _ in range(size)]


@given(corpora, orders)
def test_small_corpora(make, sentences, order):
    ngrams, counts = make(sentences, order=order), count_ngrams(sentences, order)
    oracle = Oracle(counts, order)
    assert stored(ngrams) == counts
    vocabulary = {word for sentence in sentences for word in sentence}
    queries = random_queries(vocabulary, 150)
    oracle.check(ngrams, [*counts, *queries])
    assert all(word in ngrams for word in vocabulary)
    for context in [*counts, *queries[:30]]:
        oracle.check_top(ngrams.succ(3, *context), 3, context)


@pytest.mark.parametrize("order", [1, 2, 3, 4, 5])
def test_corpus_with_long_lists_and_rare_words(make, order):
    sentences = zipf_corpus(6000, 40_000)
    ngrams, counts = make(sentences, order=order), count_ngrams(sentences, order)
    oracle, rng = Oracle(counts, order), random.Random(2)
    assert stored(ngrams) == counts
    assert list(ngrams.freq_batch(counts)) == list(counts.values())

    tokens = [word for sentence in sentences for word in sentence]
    hits = rng.sample(sorted(counts), 2000)
    misses = [(*words[:-1], rng.choice(tokens)) for words in hits]
    unknown = [(*w[:i], w[i] + "?", *w[i + 1 :]) for w in hits for i in [rng.randrange(len(w))]]
    oracle.check(ngrams, hits + misses + unknown)

    for context in [("",), *(tuple(s[: rng.randint(1, 4)]) for s in sentences[:60])]:
        n = rng.choice([1, 2, 10, 64, 65, 300])
        oracle.check_top(ngrams.succ(n, *context), n, context)
        for prefix in (rng.choice(tokens)[:size] for size in (0, 1, 2, 3, 9)):
            oracle.check_top(ngrams.complete(n, prefix, *context), n, context, prefix)
            oracle.check_top(ngrams.complete(n, prefix), n, (), prefix)


@pytest.mark.parametrize("size", [1, 126, 127, 128, 129, 256, 257, 16_383, 16_385])
def test_lists_that_end_at_block_edges(make, size):
    words = [f"w{i}" for i in range(size)]
    listed = {("a", word): 1 + i % 7 for i, word in enumerate(words)}
    listed |= {("b", "a", word): 2 for word in words[::2]} | {("b", words[-1]): 5}
    ngrams, counts = make(counts=listed), complete_counts(listed, 3)
    assert stored(ngrams) == counts
    assert list(ngrams.freq_batch(("b", "a", word) for word in words)) == ([2, 0] * size)[:size]
    assert list(ngrams.freq_batch(("b", word) for word in words)) == [0] * (size - 1) + [5]
    Oracle(counts).check_top(ngrams.succ(10**30, "a"), size, ("a",))


def test_counts_of_every_width_in_one_block(make):
    sizes = [c for bits in range(1, 64) for c in (2**bits - 1, 2 ** (bits - 1), 1)]
    listed = {("a", f"w{i}"): count for i, count in enumerate(sizes)} | {("a",): MAX_COUNT}
    ngrams, counts = make(counts=listed), complete_counts(listed, 3)
    oracle = Oracle(counts)
    oracle.check(ngrams, list(counts))
    assert ngrams.info["tokens"] == oracle.tokens > 2**64
    for n in (1, 5, 20, 200):
        oracle.check_top(ngrams.succ(n, "a"), n, ("a",))


def test_words_that_share_long_prefixes(make):
    words = ["x" * size + end for size in (300, 1000) for end in map(str, range(700))]
    ngrams = make([words])
    assert stored(ngrams) == count_ngrams([words])
    for prefix in ("x", "x" * 299, "x" * 300 + "1", "x" * 1000 + "69", "x" * 200 + "y", "x" * 2000):
        found = {word for word, _ in ngrams.complete(2000, prefix)}
        assert found == {word for word in words if word.startswith(prefix)}


count_lists = st.dictionaries(
    st.lists(st.sampled_from("abcde"), min_size=1, max_size=5).map(tuple),
    st.integers(1, 6) | st.integers(1, 2**55),
    min_size=1,
    max_size=25,
)


@given(count_lists, st.integers(1, 4))
def test_inconsistent_counts_are_completed_and_pruned(make, listed, least):
    order = max(map(len, listed))
    ngrams = make(counts=listed, order=order, min_count=least)
    counts = prune(complete_counts(listed, order), [1] + [least] * 4)
    assert stored(ngrams) == counts
    Oracle(counts, order).check(ngrams, random_queries("abcde", 100))


@given(corpora, st.lists(st.integers(1, 4), min_size=1, max_size=5))
def test_min_count_for_each_order(make, sentences, least):
    least = [least[0], *sorted(least[1:])]
    words = count_ngrams(sentences, 1)
    known = [[w if words[w,] >= least[0] else "[UNK]" for w in s] for s in sentences]
    counts = count_ngrams(known, len(least))
    assert stored(make(sentences, order=len(least), min_count=least)) == {
        words: count
        for words, count in counts.items()
        if len(words) == 1 or count >= least[len(words) - 1]
    }
