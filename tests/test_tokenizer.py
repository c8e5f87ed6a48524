"""How text is cut, through Ngrams.tokenize and through builds."""

import pickle
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import count_ngrams, stored

from fanograms import Builder, Error, Ngrams

PROSE = (
    "The kettle had been singing for some time before anyone in the house thought to take it off "
    "the fire, and by then Mr. Hale was already half way down the lane with his coat over his arm. "
    "Nobody called after him. 'He will be back,' said his sister, 'as soon as it begins to rain.' "
    "It did not rain for three weeks, and the hay was the best that the valley could remember."
)


@pytest.fixture
def of_text(tmp_path):
    def of_text(text="Some text.", **options):
        with Builder(tmp_path / "text.fgm", **options) as builder:
            builder.add_text(text)
        function = options.get("tokenizer")
        return Ngrams(tmp_path / "text.fgm", tokenizer=function if callable(function) else None)

    return of_text


def shown(sentences):
    return " | ".join(" ".join(words) for words in sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Mr. Smith paid 3.50 on Jan. 5, e.g. here.",
            "Mr. Smith paid [NUMBER] on Jan. [NUMBER] , e.g. here .",
        ),
        ("One. Two! Three? Four", "One . | Two ! | Three ? | Four"),
        ("don't don’t well-known Þórður", "don't don't well-known Þórður"),
        ("cafe\u0301 café hy\xadphen", "café café hyphen"),
        ("नमस्ते दुनिया। फिर मिलेंगे।", "नमस्ते दुनिया । | फिर मिलेंगे ।"),
        ("Hi 👩‍👩‍👧👍🏽🇮🇸🇫🇴", "Hi 👩‍👩‍👧 👍🏽 🇮🇸 🇫🇴"),
        ("我爱你。「コーヒーです」", "我 爱 你 。 | 「 コーヒー で す 」"),
        (
            "Ask a.b+c@example.org, or (https://example.org/a_(b)?c=1).",
            "Ask [EMAIL] , or ( [URL] ) .",
        ),
        (
            "See www.example.org. Then 1,000.5 or 1999-2001",
            "See [URL] . | Then [NUMBER] or [NUMBER] - [NUMBER]",
        ),
        ("The 3rd COVID-19 wave--_really_...", "The 3rd COVID-19 wave -- _ really _ ..."),
        (
            "J. R. Hale of the U.S. Navy left the U.S. He wept.",
            "J. R. Hale of the U.S. Navy left the U.S. | He wept .",
        ),
        (
            "So am I. Pens, ink, etc. Nothing more.",
            "So am I . | Pens , ink , etc. | Nothing more .",
        ),
        ("I said no. Room No. 5 is free.", "I said no . | Room No. [NUMBER] is free ."),
        (
            '"Stop!" she said. "Why?" Nobody knew.',
            '" Stop ! " she said . | " Why ? " | Nobody knew .',
        ),
        ("all lower case. still two", "all lower case . | still two"),
        (
            "Er kam am 17. Dezember. Dann ging er.",
            "Er kam am [NUMBER] . Dezember . | Dann ging er .",
        ),
        ("Það kom t.d. í gær. Já.", "Það kom t.d. í gær . | Já ."),
        ("« Vraiment ? » Il rit. ¿Qué? ¡Sí!", "« Vraiment ? » | Il rit . | ¿ Qué ? | ¡ Sí !"),
        ("A lost space.Then more", "A lost space . | Then more"),
        ("", ""),
    ],
)
def test_prose(of_text, text, expected):
    assert shown(of_text().tokenize(text)) == expected


def test_placeholders_can_be_turned_off(of_text):
    ngrams = of_text("Pay 3.50 to a@b.org", placeholders=False)
    assert ngrams.tokenize("Pay 3.50 to a@b.org") == [["Pay", "3.50", "to", "a@b.org"]]
    assert ngrams.freq("3.50", "to") == 1


@pytest.mark.parametrize("width", [30, 60, 72, 100])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_layouts_give_the_same_sentences(of_text, width, newline):
    ngrams = of_text()
    sentences = ngrams.tokenize(PROSE)
    assert len(sentences) == 4
    wrapped = textwrap.fill(PROSE, width)
    assert ngrams.tokenize(f"{wrapped}\n\n{wrapped}\n".replace("\n", newline)) == 2 * sentences
    assert ngrams.tokenize(f"{PROSE}{newline}{PROSE}") == 2 * sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["the cat sat", "the dog sat", "a cat ran", "a dog ran"],
        ["The same rather long sentence, which has no stop at its end"] * 100,
        ["We met Mr. Hale on the way to the market in the morning"] * 20,
        ["It was a fine day and we all went out for a walk by the river."] * 20,
        ["Hello there", "how are you today? I am fine".replace("?", ","), "ok", "see you at five."],
    ],
)
def test_one_sentence_a_line(of_text, lines):
    assert of_text("\n".join(lines)).freq("") == len(lines)


def test_line_breaks_can_be_overridden(of_text):
    assert shown(of_text().tokenize("a\nb\n \nc", line_breaks="wrapped")) == "a b | c"
    assert len(of_text().tokenize(textwrap.fill(PROSE, 60), line_breaks="lines")) > 7


awkward_text = st.text(
    st.characters() | st.sampled_from([*"aB1 .\n\r'’-@:/\u0301\u200d\xad\0\ud800", " "])
)


@given(awkward_text, st.sampled_from(["default", "characters"]), st.booleans())
def test_a_build_counts_what_tokenize_gives(of_text, text, tokenizer, lowercase):
    text += " end"
    ngrams = of_text(text, tokenizer=tokenizer, lowercase=lowercase)
    assert stored(ngrams) == count_ngrams(ngrams.tokenize(text))


@given(awkward_text)
def test_spans_cover_the_text_in_order(of_text, text):
    ngrams = of_text(placeholders=False)
    sentences = ngrams.tokenize_spans(text)
    assert [[token.word for token in s] for s in sentences] == ngrams.tokenize(text)
    done = 0
    for _, start, end in (token for sentence in sentences for token in sentence):
        assert done <= start < end <= len(text)
        assert all(unicodedata.category(c)[0] in "CZ" for c in text[done:start])
        done = end


@pytest.mark.parametrize("separator", ["\n", "\n\n"])
def test_chunk_edges_change_nothing(of_text, separator):
    text = separator.join(textwrap.fill(f"Þá {'é' * (i % 50)} {PROSE}", 70) for i in range(3000))
    ngrams = of_text(text)
    assert ngrams.freq("") == 12_000
    assert stored(ngrams) == count_ngrams(ngrams.tokenize(text))


def test_characters(of_text):
    ngrams = of_text("Abe\u0301  cd\nab", tokenizer="characters", order=4, lowercase=True)
    assert shown(ngrams.tokenize("Abe\u0301  cd\nab")) == "a b é ▁ c d | a b"
    assert (ngrams.freq(*"ab"), ngrams.freq(*"bé▁c")) == (2, 1)


def test_a_database_with_no_tokenizer_splits_at_white_space(make):
    ngrams = make(["a"], lowercase=True)
    assert ngrams.tokenize("A,\tb\xa0c\r\n\n<s> x\0’ </s>") == [["a,", "b\xa0c"], ["x\0’"]]
    assert ngrams.tokenize_spans(" é B") == [[("é", 1, 2), ("b", 3, 4)]]
    with pytest.raises(TypeError):
        ngrams.tokenize(["a"])


def by_semicolons(text):
    return [part.split() for part in text.split(";")]


def test_a_function_as_the_tokenizer(of_text):
    assert of_text("a, b\nc", tokenizer=str.split).freq("a,", "b", "") == 1
    ngrams = of_text("a b; c", tokenizer=by_semicolons)
    assert stored(ngrams) == count_ngrams(["a b", "c"])
    assert pickle.loads(pickle.dumps(ngrams)).tokenize_spans("\nx; y") == [
        [("x", 1, 2)],
        [("y", 4, 5)],
    ]
    with pytest.raises(Error, match="function by_semicolons"):
        Ngrams(ngrams.path).tokenize("a")
    with pytest.raises(TypeError, match="list of words"):
        of_text(tokenizer=str.lower)


def test_icelandic(of_text):
    text = "Hann greiddi 500 kr. þann 3. maí 2020. Það voru t.d. 5 km."
    ngrams = of_text(text, tokenizer="icelandic", lowercase=True)
    assert (
        shown(ngrams.tokenize(text))
        == "hann greiddi [AMOUNT] þann [DATEABS] . | það voru t.d. [NUMBER] m ."
    )
    assert ngrams.freq("[AMOUNT]", "þann", "[DATEABS]") == 1
    assert ngrams.tokenize_spans(text)[0][2] == ("[AMOUNT]", 13, 20)
