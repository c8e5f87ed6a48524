"""Builder's options, its reproducibility and its care for files."""

import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from oracle import MAX_COUNT, count_ngrams, lines, stored, zipf_corpus

from fanograms import Builder, InputError, Ngrams, build

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture
def target(tmp_path):
    return tmp_path / "out.fgm"


def test_summary(write, target):
    summary = build(write("in.txt", "a b c\na b\n"), target, format="tokens")
    assert (summary.sentences, summary.tokens, summary.words) == (2, 5, 3)
    assert summary.ngrams == (4, 5, 4)
    assert summary.size == target.stat().st_size


@pytest.mark.parametrize(("order", "min_count"), [(3, 1), (3, 2), (5, 1), (5, [2, 1, 2, 2, 3])])
def test_equal_counts_give_equal_bytes(write, target, order, min_count):
    sentences = zipf_corpus(90_000, 60_000)
    options = {"order": order, "min_count": min_count}
    build(write("in.txt", lines(sentences)), target, format="tokens", threads=1, **options)
    expected = target.read_bytes()

    random.Random(1).shuffle(sentences)
    parts = [write(f"{i}.txt", lines(sentences[i::3])) for i in range(3)]
    build(parts, target, format="tokens", threads=4, memory="32M", **options)
    assert target.read_bytes() == expected

    with Builder(target, memory="16M", **options) as builder:
        builder.add_counts(count_ngrams(sentences[:20_000], order))
        builder.add_sentences(sentences[20_000:-500])
        for sentence in sentences[-500:]:
            builder.add_sentences([sentence])
    assert target.read_bytes() == expected


def test_derived_counts_give_the_same_bytes_as_listed_ones(make):
    derived = make(counts={("a", "b", "c"): 2, ("d", "b", "c"): 3})
    assert Path(make(counts=stored(derived)).path).read_bytes() == Path(derived.path).read_bytes()


def test_words_that_mirror_each_other_in_the_hash_are_told_apart(make):
    """Their second blocks of 16 bytes would swap the factors of a symmetric hash."""
    first, second = "x" * 15 + "àààaAàààaÌ", "x" * 15 + "öRxm+RAöRxm+RÌ"
    assert list(make([[first, second, second]]).freq_batch([[first], [second]])) == [1, 2]


def test_lowercase_is_str_lower_and_spares_placeholders(make):
    ngrams = make(["The THE ΟΔΟΣ İ [UNK] [NUMBER] [Other]"], lowercase=True)
    assert stored(ngrams) == count_ngrams(["the the οδος i̇ [UNK] [NUMBER] [other]"])


def test_padded_rows_supply_only_what_is_not_listed(make):
    rows = [(("", "", "a"), 5), (("", "", "", "a"), 4), (("", "", "b"), 9), (("", "b"), 2)]
    rows += [(("a", "", ""), 1), (("a", "", ""), 2), (("", ""), 7), (("z",), 0)]
    ngrams = make(counts=rows, order=4)
    assert dict(ngrams.ngrams(2)) == {("", "a"): 5, ("", "b"): 2, ("a", ""): 3}
    assert "z" not in ngrams


def test_a_sum_may_overflow_only_where_it_is_not_needed(make):
    huge = {("a", "b"): MAX_COUNT, ("a", "c"): MAX_COUNT}
    assert make(counts=huge | {("a",): 1}).freq("a", "c") == MAX_COUNT
    for counts in (huge, [(("a",), MAX_COUNT), (("a",), 1)]):
        with pytest.raises(InputError, match=r"2\^63"):
            make(counts=counts)


@pytest.mark.parametrize(
    ("add", "error"),
    [
        (lambda b: b.add_sentences("a b"), TypeError),
        (lambda b: b.add_sentences([["x"]] * 5000 + ["a b"]), TypeError),
        (lambda b: b.add_sentences([["x", 1]]), TypeError),
        (lambda b: b.add_sentences([["x", "", "y"]]), InputError),
        (lambda b: b.add_counts([("ab", 1)]), TypeError),
        (lambda b: b.add_counts([("a", "b", 1)]), TypeError),
        (lambda b: b.add_counts([(("x",), 1.5)]), TypeError),
        (lambda b: b.add_counts([(("x",), -1)]), InputError),
        (lambda b: b.add_counts([(("x",), 2**63)]), InputError),
        (lambda b: b.add_counts([(("x",), 1), ((), 1)]), InputError),
        (lambda b: b.add_counts([(("x",), 1), (tuple("abcde"), 1)]), InputError),
        (lambda b: b.add_counts([(("a", "", "", "b"), 1)]), InputError),
        (lambda b: b.add_text(["a"]), TypeError),
        (lambda b: Builder("x", vocabulary="abc"), TypeError),
        (lambda b: b.add_file("no such file"), FileNotFoundError),
        (lambda b: b.add_file(__file__, format="prose"), ValueError),
        (lambda b: b.add_file(__file__, encoding="klingon"), ValueError),
    ],
)
def test_a_failed_call_adds_nothing(target, add, error):
    with Builder(target, order=4) as builder:
        builder.add_sentences([["a"]])
        with pytest.raises(error):
            add(builder)
        builder.add_sentences([["b"], []])
    assert stored(Ngrams(target)) == count_ngrams(["a", "b"], 4)


@pytest.mark.parametrize(
    "options",
    [
        {"order": 0},
        {"order": 6},
        {"min_count": 0},
        {"min_count": [1, 2]},
        {"min_count": [1, 3, 2]},
        {"threads": 0},
        {"memory": "lots"},
        {"memory": "1M"},
        {"metadata": {"x": float("nan")}},
    ],
)
def test_bad_options_are_refused_at_once(target, options):
    with pytest.raises(ValueError):
        Builder(target, **options)


def test_the_file_appears_only_after_a_clean_end(target):
    with pytest.raises(KeyError), Builder(target) as builder:
        builder.add_sentences([["a"]])
        raise KeyError
    with pytest.raises(InputError, match="no words"), Builder(target):
        pass
    assert not list(target.parent.iterdir())
    with pytest.raises(ValueError, match="closed"):
        builder.add_sentences([["a"]])


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_an_input_is_never_overwritten(write):
    corpus = write("in.fgm", "a b\n")
    link = corpus.with_name("link")
    link.symlink_to(corpus)
    for source, output in ((corpus, corpus), (corpus, link), (link, corpus)):
        with pytest.raises(InputError, match="both an input and the output"):
            build(source, output)
    assert corpus.read_text() == "a b\n"


def test_no_other_file_is_overwritten(write):
    first, second = write("a.txt", "a\n"), write("b.txt", "b\n")
    for inputs in (second, first.parent):
        with pytest.raises(InputError, match=r"a\.txt: .*not a database"):
            build(inputs, first)
    assert first.read_text() == "a\n"
    for _ in range(2):
        assert build(first.parent, first.with_name("inside")).tokens == 2


def test_a_total_that_overflows_between_threads_adds_nothing(write, target):
    write("in/1", f"x\t5\n<s>\t{MAX_COUNT}\n")
    folder = write("in/2", f"y\t5\n<s>\t{MAX_COUNT}\n").parent
    with Builder(target, threads=2) as builder:
        with pytest.raises(InputError, match=r"2\^63"):
            builder.add_file(folder, format="counts")
        builder.add_sentences([["a"]])
    assert stored(Ngrams(target)) == count_ngrams(["a"])


@posix
def test_a_rebuild_keeps_permissions_and_clears_abandoned_files(write, target):
    corpus = write("in.txt", "a b\n")
    build(corpus, target)
    target.chmod(0o600)
    write(".out.fgm.0123456789ab.partial", b"left by a killed build")
    build(corpus, target)
    assert target.stat().st_mode & 0o777 == 0o600
    assert sorted(path.name for path in target.parent.iterdir()) == ["in.txt", "out.fgm"]


@posix
@pytest.mark.parametrize("memory", ["1G", "16M"])
def test_a_full_disk_names_the_path_and_keeps_the_old_file(write, command, target, memory):
    import resource

    write("in.txt", lines(zipf_corpus(90_000, 60_000)))
    target.write_bytes(b"old")
    done = command(
        *("build", "in.txt", "-o", target, "--order", 5, "--memory", memory),
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert str(target.parent) in done.stderr
    assert target.read_bytes() == b"old"
    assert len(list(target.parent.iterdir())) == 2


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_build_leaves_nothing(target, name, status):
    target.write_bytes(b"old")
    arguments = [sys.executable, "-m", "fanograms", "build", "-", "-o", target, "--memory", "16M"]
    with subprocess.Popen(
        arguments,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background jobs ignore it, and their children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"a b c d e f g\n" * 1_000_000)
        process.stdin.flush()
        process.send_signal(getattr(signal, name))
        assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == status
    assert list(target.parent.iterdir()) == [target]
    assert target.read_bytes() == b"old"
