"""The manners of Ngrams: arguments, ids, closing, pickling and sharing."""

import itertools
import math
import multiprocessing
import pickle
import subprocess
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from oracle import count_ngrams, zipf_corpus

from fanograms import Builder, DatabaseError, LanguageModel, Mixture, Ngrams, Predictor, Speller


@pytest.fixture
def abc(make):
    return make(["a b c", "a b", "b"], metadata={"language": "en"})


def test_boundaries(abc):
    assert abc.freq("") == 3
    assert abc.freq("", "", "a") == abc.freq("", "a") == 2
    assert abc.freq("b", "", "") == abc.freq("b", "") == 2
    assert abc.freq("", "") == abc.freq("", "", "") == abc.freq("c", "", "a") == 0
    assert (
        abc.succ(5, "", "") == abc.succ(5, "") == [("a", math.log(3 / 4)), ("b", math.log(2 / 4))]
    )
    assert "" not in abc


def test_derived_answers(abc):
    assert abc.adj_freq("a", "b") == 3
    assert abc.adj_freq("z") == 1
    assert abc.prob("a", "b", "c") == pytest.approx(2 / 3)
    assert abc.freq(*["z"] * 100_000, "a", "b", "c") == 1
    assert list(abc.freq_batch([["z"] * 300 + ["a", "b", "c"], iter("a"), ("a", "b")])) == [1, 2, 2]


@pytest.mark.parametrize("word", ["a b", "a\0b", "\0", "a\0", "\udc80", "A", " a", "a" * 2**20])
def test_a_word_is_looked_up_as_given(abc, word):
    assert abc.freq(word) == abc.freq(word, "c") == abc.freq_batch([(word,)])[0] == 0
    assert abc.logprob(word) == abc.logprob("z")
    assert abc.succ(3, word) == abc.complete(3, word) == []
    assert word not in abc


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda n: n.freq(), ValueError),
        (lambda n: n.logprob(), ValueError),
        (lambda n: n.succ(3), ValueError),
        (lambda n: n.succ(0, "a"), ValueError),
        (lambda n: n.ngrams(0), ValueError),
        (lambda n: n.freq_batch([()]), ValueError),
        (lambda n: n.freq_ids(array("I", [1, 2]), 3), ValueError),
        (lambda n: n.freq(b"a"), TypeError),
        (lambda n: n.freq(["a", "b"]), TypeError),
        (lambda n: n.logprob(None, "a", "b", "c"), TypeError),
        (lambda n: n.succ("a", "b"), TypeError),
        (lambda n: n.succ(2.0, "a"), TypeError),
        (lambda n: n.freq_batch("ab"), TypeError),
        (lambda n: n.freq_batch(["ab"]), TypeError),
        (lambda n: n.logprob_batch([("a", 1)]), TypeError),
        (lambda n: n.ids("ab"), TypeError),
        (lambda n: n.freq_ids(array("Q", [1]), 1), TypeError),
        (lambda n: 1 in n, TypeError),
        (lambda n: Ngrams(None), TypeError),
        (lambda n: Ngrams(n.path + ".missing"), FileNotFoundError),
        (lambda n: Ngrams(Path(n.path).parent), OSError),
    ],
)
def test_bad_arguments(abc, call, error):
    with pytest.raises(error):
        call(abc)


def test_batch_types(abc):
    assert abc.freq_batch([]) == array("Q")
    assert abc.freq_batch([("a",)]).typecode == "Q"
    assert abc.logprob_batch([("a",)]).typecode == "d"


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_ids_give_the_same_answers_as_words(make, n):
    sentences = zipf_corpus(1000, 3000)
    ngrams = make(sentences)
    words = [word for sentence in sentences for word in (*sentence, "", "", "?")]
    words = words[: len(words) // n * n]
    queries = list(zip(*[iter(words)] * n, strict=True))
    assert ngrams.freq_ids(ngrams.ids(words), n) == ngrams.freq_batch(queries)
    assert ngrams.logprob_ids(ngrams.ids(words), n) == ngrams.logprob_batch(queries)
    assert list(ngrams.ids(["", "?"])) == [0, 2**32 - 1]
    assert list(ngrams.freq_ids(array("i", [10**9, -5]), 1)) == [0, 0]


def test_info(abc):
    info = abc.info
    assert (info["order"], info["words"], info["ngrams"]) == (3, 3, [4, 6, 5])
    assert (info["tokens"], info["sentences"]) == (9, 3)
    assert info["metadata"] == {"language": "en"}
    assert info["settings"]["min_count"] == [1, 1, 1]
    assert sum(info["sections"].values()) < info["size"] == Path(abc.path).stat().st_size


def test_environment_names_the_default_file_and_the_processor_path(abc, monkeypatch):
    monkeypatch.setenv("FANOGRAMS_DB", abc.path)
    monkeypatch.setenv("FANOGRAMS_CPU", "portable")
    assert Ngrams().info == abc.info | {"cpu_path": "portable"}


def test_everything_fails_after_close(abc):
    walk = abc.ngrams(1)
    with abc:
        pass
    abc.close()
    for call in (
        lambda: abc.freq("a"),
        lambda: abc.logprob("a"),
        lambda: abc.succ(1, "a"),
        lambda: abc.freq_batch([]),
        lambda: abc.freq_ids(array("I"), 1),
        lambda: "a" in abc,
        lambda: abc.ngrams(1),
        lambda: next(walk),
        lambda: abc.info,
        lambda: pickle.dumps(abc),
        abc.verify,
    ):
        with pytest.raises(DatabaseError, match="closed"):
            call()


def test_a_rebuild_leaves_open_readers_alone_and_spoils_pickles(abc):
    pickled = pickle.dumps(abc)
    assert pickle.loads(pickled).freq("a", "b") == 2
    with Builder(abc.path) as builder:
        builder.add_sentences([["z"]])
    assert abc.freq("a", "b") == 2
    with pytest.raises(DatabaseError, match="changed"):
        pickle.loads(pickled)


def test_in_memory_is_immune_to_truncation(abc):
    copy = Ngrams(abc.path, in_memory=True)
    abc.close()
    Path(abc.path).write_bytes(b"")
    assert copy.freq("a", "b") == 2
    copy.verify()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes(abc, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap(abc.freq, [("a", "b"), ("c",)]) == [2, 1]


def test_threads_get_right_answers_until_it_is_closed(make):
    sentences = zipf_corpus(2000, 5000)
    ngrams, counts = make(sentences), count_ngrams(sentences)
    expected, top = array("Q", counts.values()), ngrams.succ(50, "")

    def ask(closes):
        rounds = 0
        with pytest.raises(DatabaseError, match="closed"):
            while True:
                assert ngrams.freq_batch(counts) == expected
                assert ngrams.succ(50, "") == top
                if closes and (rounds := rounds + 1) == 5:
                    ngrams.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ask, [True] + [False] * 5))


def test_threads_share_models_until_the_database_is_closed(make):
    sentences = zipf_corpus(500, 2000)
    ngrams, text = make(sentences), " ".join(sentences[0]) + "x"
    model = LanguageModel(ngrams)
    mixture, speller, predictor = Mixture([model, model]), Speller(model), Predictor(model)

    def answers(model, mixture, speller, predictor):
        return (
            model.score_batch(sentences[:50]),
            model.generate(seed=1, temperature=0.7),
            mixture.succ(5, ""),
            speller.check(text),
            predictor.suggest(text[:-2]),
        )

    other = LanguageModel(ngrams)  # so that the shared ones fill their caches under contention
    expected = answers(other, Mixture([other, other]), Speller(other), Predictor(other))

    def ask(closes):
        with pytest.raises(DatabaseError, match="closed"):
            for rounds in itertools.count():
                assert answers(model, mixture, speller, predictor) == expected
                LanguageModel(ngrams)
                if closes and rounds == 10:
                    ngrams.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(ask, [True] + [False] * 3))


def test_importing_loads_only_what_a_query_needs():
    script = "import sys; s = set(sys.modules); import fanograms; print(*set(sys.modules) - s)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "fanograms.ngrams" in loaded
    assert not {"tqdm", "typing", "json", "pathlib", "cffi", "fanograms.building"} & set(loaded)
