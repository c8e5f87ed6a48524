"""Several models at once: mixing them, and choosing between them."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import corpora, zipf_corpus
from test_language_model import check_distribution, check_sampling

from fanograms import Classifier, Error, LanguageModel, Mixture, Ngrams


def words_of(*models):
    return {word for model in models for (word,), _ in model.ngrams.ngrams(1)}


@given(corpora, corpora, st.integers(1, 3), st.integers(0, 4))
def test_it_is_a_distribution(make, first, second, least, weight):
    models = [
        LanguageModel(make([*first, *second[:1]], min_count=[least, 1, 1])),
        LanguageModel(make(second, order=2), "interpolated"),
    ]
    mixture = Mixture(models, weights=[weight, 1])
    for context in ([""], first[0], second[0], ["never seen"]):
        check_distribution(mixture, words_of(*models), context)
        for word in words_of(models[0]) & words_of(models[1]) - {"[UNK]"}:
            mean = (weight * models[0].prob(*context, word) + models[1].prob(*context, word)) / (
                weight + 1
            )
            assert mixture.prob(*context, word) == pytest.approx(mean)


@pytest.mark.parametrize("temperature", [0.8, 1, 2])
def test_sampling_and_long_lists(make, temperature):
    models = [
        LanguageModel(make(zipf_corpus(500, 800, seed), min_count=[seed, 1, 1])) for seed in (1, 2)
    ]
    mixture = Mixture(models, weights=[1, 2])
    check_distribution(mixture, words_of(*models), [""], (1, 10, 300))
    check_sampling(mixture, words_of(*models), [""], temperature, None)


def test_fit_finds_the_proportions_of_the_text(make):
    first, second = zipf_corpus(1300, 400, seed=1), zipf_corpus(1100, 400, seed=2)
    mixture = Mixture([LanguageModel(make(first[:1000])), LanguageModel(make(second[:1000]))])
    held_out = first[1000:] + second[1000:]
    before = mixture.perplexity(held_out)
    assert mixture.fit(held_out) == mixture.weights == pytest.approx((0.75, 0.25), abs=0.04)
    assert pickle.loads(pickle.dumps(mixture)).perplexity(held_out) == pytest.approx(
        mixture.perplexity(held_out)
    )
    assert mixture.perplexity(held_out) < before


@pytest.mark.parametrize(
    "rival",
    [{"sentences": ["x y"]}, {"sentences": zipf_corpus(300, 5000, 9), "min_count": [50, 1, 1]}],
)
def test_a_small_vocabulary_or_an_unk_wins_nothing(make, rival):
    sentences = zipf_corpus(1100, 20_000)
    ours, theirs, text = make(sentences[:1000]), make(**rival), sentences[1000:]
    models = [LanguageModel(ours), LanguageModel(theirs)]
    assert models[1].perplexity(text) < models[0].perplexity(text)
    assert Classifier({"ours": ours, "theirs": theirs}).classify(text) == "ours"
    assert Mixture(models).fit(text)[0] > 0.8


def test_unlike_databases(make):
    plain, lowered = make(["A"]), make(["A"], lowercase=True)
    with pytest.raises(Error, match="lowercase"):
        Classifier({"a": plain, "b": lowered})
    with pytest.raises(Error, match="lowercase"):
        Mixture([LanguageModel(plain), LanguageModel(lowered)]).score("A")
    for weights in ([1], [-1, 2], [0, 0]):
        with pytest.raises(ValueError, match="weights"):
            Mixture([LanguageModel(plain)] * 2, weights)


def test_the_classify_command(command, make, write):
    paths = []
    for seed in (1, 2):
        sentences = zipf_corpus(300, 300, seed)
        paths.append(make(sentences[10:]).path)
        write(f"texts/{seed}", "\n".join(map(" ".join, sentences[:10])))
    arguments = ["classify", "-d", paths[0], "-d", paths[1], "texts"]
    printed = command(*arguments).stdout
    assert [line.split("\t")[1] for line in printed.splitlines()] == paths

    write("texts/0-empty", "")
    done = command(*arguments, status=1)
    assert done.stdout == printed and "0-empty: no words" in done.stderr


def test_a_tiny_corpus_does_not_win_in_another_language(make):
    german = make(["Der Hund läuft im Park .", "Die Katze schläft .", "Wir gehen nach Hause ."])
    classifier = Classifier({"de": german, "en": Ngrams()})
    assert classifier.classify("Otters juggle pebbles in the brook.") == "en"
    assert classifier.classify("Die Katze läuft nach Hause.") == "de"
