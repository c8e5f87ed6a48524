"""Files of counts as people really have them."""

import pytest
from oracle import stored

from fanograms import InputError

ROWS = "a b\t7\na\t9\nb\t8\nc\t1\n"
COUNTS = {("a", "b"): 7, ("a",): 9, ("b",): 8, ("c",): 1}


@pytest.mark.parametrize(
    ("format", "content"),
    [
        ("counts", ROWS),
        ("counts", ROWS.replace("\t", " ")),
        ("counts", ROWS.replace(" ", "\t")),
        ("counts", "\ufeff" + ROWS.replace("\n", "\t\t\r\n\t\t\r\n")),
        ("counts", " a  b \t 7 \n\n  a   9\nb\t8\nc 1"),
        ("counts", "c 1\na b 3\nb\t8\na\tb\t4\na 9\nz 0\n"),
        ("counts-first", "7\ta\tb\n9\ta\n8\tb\n1\tc\n"),
        ("counts-first", "7\ta\tb\t\n9\ta\t\n8\tb\t\n1\tc\t"),
        ("counts-first", "      7 a b\n      9 a\n      8 b\n      1 c\n"),
        (
            "google-books",
            "a b\t1999\t3\t1\na b\t2000\t4\t2\na\t1800\t9\t1\nb\t1900\t8\t8\n"
            "c\t1900\t1\t1\na_DET b\t1999\t5\t5\n",
        ),
        (
            "google-books",
            "a b\t1999,3,1\t2000,4,2\na\t1800,9,1\nb\t1900,8,8\nc\t1900,1,1\n"
            "_NOUN_ b\t1999,5,5\n._.\t1999,5,5\n",
        ),
    ],
)
def test_layouts(build_from, format, content):
    assert stored(build_from(content, format=format)) == COUNTS
    assert build_from.summary.notes == ()


@pytest.mark.parametrize(
    "heading", ["4", "ngram\tcount", "Word counts 2019", "# Counts\n\nwords\tfreq"]
)
def test_headings_are_skipped_and_reported(build_from, heading):
    assert stored(build_from(f"{heading}\n{ROWS}", format="counts")) == COUNTS
    assert repr(heading.split("\n")[0]) in str(build_from.summary)


def test_only_the_last_field_is_the_count(build_from):
    ngrams = build_from("in 1999 12\n12 5\nthe\t23135851162\n", format="counts")
    assert (ngrams.freq("in", "1999"), ngrams.freq("12"), ngrams.freq("the")) == (
        12,
        5,
        23_135_851_162,
    )


@pytest.mark.parametrize(("start", "end"), [("<s>", "</s>"), ("<S>", "</S>"), ("_START_", "_END_")])
def test_markers(build_from, start, end):
    rows = f"{start} 5\n{end} 4\n{start} {start} a 3\n{start} {start} b 9\n{start} b 2\na {end} 1\n"
    counts = stored(build_from(rows, format="counts"))
    assert counts == {("",): 5, ("", "a"): 3, ("", "b"): 2, ("a", ""): 1, ("a",): 3, ("b",): 2}


def test_empty_fields_are_boundaries(build_from):
    ngrams = build_from("\t\ta\t2\n\ta\tb\t2\na\tb\t\t2\nb\t\t\t2\n", format="counts")
    assert set(stored(ngrams).values()) == {2}
    assert ngrams.freq("", "a", "b") == ngrams.freq("b", "") == ngrams.freq("") == 2


def test_lowercase_adds_counts_up(build_from):
    assert (
        build_from("The cat 2\nthe Cat 3\n", format="counts", lowercase=True).freq("the", "cat")
        == 5
    )


def test_listed_counts_never_change(build_from):
    ngrams = build_from("a b c 5\na 1\n", format="counts")
    assert (ngrams.freq("a"), ngrams.freq("a", "b"), ngrams.freq("c")) == (1, 5, 5)
    assert ngrams.prob("a", "b") == 1


@pytest.mark.parametrize(
    ("format", "content", "message"),
    [
        ("counts", "a 1\nb -3\n", "line 2: expected a count, found '-3'"),
        ("counts", "a NaN\nb 1\n", "line 1: expected a count"),
        ("counts", "a 0.5\nb 1\n", "line 1: expected a count"),
        ("counts", "a 1\nb\t1 234\n", "line 2: expected a count"),
        ("counts", "a 1\nb\t1,234\n", "line 2: expected a count"),
        ("counts", "a 1\nb 9223372036854775808\n", "line 2: .*above the limit"),
        ("counts", "a 1\n\n7\n", "line 3: .*no words"),
        ("counts", "a 1\nb c d e 1\n", "line 2: .*--order 4"),
        ("counts", "a 1\nb c\t\t1\n", "line 2: .*extra tab"),
        ("counts", "a,b,7\nb,c,2\n", "line 1: .*a tab or a space"),
        ("counts", "just some words\nand more\n", "line 1: expected a count"),
        ("counts", "12\ta\tb\n7\tin\t1999\n", "line 1: .*--format counts-first"),
        ("counts", "     12 a b\n", "line 1: .*--format counts-first"),
        ("counts", "a\t1999\t12\t3\n", "--format google-books"),
        ("counts", '"a b"\t7\n"c"\t2\n', "quot"),
        ("counts-first", "a b\t12\n", "line 1: .*--format counts$"),
        ("google-books", "a b\t12\n", "line 1: .*Google Books"),
    ],
)
def test_errors_name_the_line_and_the_remedy(build_from, format, content, message):
    with pytest.raises(InputError, match=f"input.*{message}"):
        build_from(content, format=format)


def test_bad_rows_far_into_a_file(build_from):
    content = "a b 1\n" * 300_000 + "c -1\n" + "a b 1\n" * 300_000 + "d\n"
    with pytest.raises(InputError, match="line 300001:"):
        build_from(content, format="counts")
    assert build_from(content, format="counts", errors="skip").freq("a", "b") == 600_000
    assert build_from.summary.skipped == 2
