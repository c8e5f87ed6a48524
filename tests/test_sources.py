"""Text as people really save it."""

import bz2
import gzip
import json
import lzma
import sys
import textwrap
from pathlib import Path

import pytest
from oracle import count_ngrams, stored
from test_tokenizer import PROSE

from fanograms import InputError, Ngrams, build

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TEXT = "Það er gott .\nÉg fer heim\n"
COUNTS = count_ngrams(TEXT.splitlines())
ARCHIVES = {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}


@pytest.mark.parametrize("format", ["text", "tokens"])
@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\n\ufeff"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.rstrip(),
        TEXT.replace("\n", " \n\n\t\n").replace(" ", "  "),
    ],
)
def test_line_ends_and_marks(build_from, saved, format):
    assert stored(build_from(saved, format=format)) == COUNTS


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-16-le"])
def test_other_encodings(build_from, encoding):
    assert stored(build_from(TEXT.encode(encoding), encoding=encoding)) == COUNTS
    with pytest.raises(InputError, match=r"input, line 1: .*--encoding"):
        build_from(TEXT.encode(encoding))


def test_a_bad_byte_far_into_a_file(build_from):
    content = b"a b\n" * 300_000 + b"caf\xe9\nc\n"
    with pytest.raises(InputError, match="line 300001"):
        build_from(content)
    ngrams = build_from(content, errors="skip")
    assert (ngrams.freq("a", "b"), ngrams.freq("c"), ngrams.info["words"]) == (300_000, 1, 3)
    assert build_from.summary.skipped == 1


@pytest.mark.parametrize("suffix", ARCHIVES)
def test_archives(build_from, suffix):
    parts = [ARCHIVES[suffix].compress(line.encode()) for line in TEXT.splitlines(keepends=True)]
    assert stored(build_from(b"".join(parts), name=f"a.{suffix}")) == COUNTS
    assert (
        stored(build_from(b"".join(parts) + bytes(4 * (suffix == "xz")), name=f"a.{suffix}"))
        == COUNTS
    )
    for broken in (parts[0][:-5], b"plain text", b"", parts[0] + b"?" + parts[1][1:]):
        with pytest.raises(InputError, match=f"a.{suffix}: .*cut short"):
            build_from(broken, name=f"a.{suffix}", errors="skip")


@pytest.mark.parametrize("suffix", ARCHIVES)
def test_an_export_is_compressed_as_its_name_says(make, tmp_path, suffix):
    ngrams = make(TEXT.splitlines())
    for name in ("plain", f"packed.{suffix}"):
        ngrams.export(tmp_path / name)
    packed = (tmp_path / f"packed.{suffix}").read_bytes()
    assert ARCHIVES[suffix].decompress(packed) == (tmp_path / "plain").read_bytes()


def test_skipping_a_long_line_invents_no_words(build_from):
    line = b"abcdef " * 100_000 + b"\xff" + b"abcdef " * 200_000
    records = b'{"text": "' + line + b'"}\n{"text": "z"}'
    assert stored(build_from(records, format="jsonl", errors="skip")) == count_ngrams(["z"])
    assert build_from.summary.skipped == 1
    ngrams = build_from(line + b"\xff\nz", format="tokens", errors="skip")
    assert dict(ngrams.ngrams(1)).keys() == {("",), ("abcdef",), ("z",)}
    assert (ngrams.freq("", "z"), build_from.summary.skipped) == (1, 1)


def test_blank_lines_may_hold_spaces(build_from):
    options = {"line_breaks": "wrapped", "tokenizer": str.split, "memory": "16M"}
    assert build_from(f"{'a' * 99} b\nc\n \n" * 30_000, **options).freq("b", "c", "") == 30_000


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_linked_folders_are_read_once(write, tmp_path):
    write("corpus/a.txt", "a")
    (tmp_path / "corpus/linked").symlink_to(write("elsewhere/b.txt", "b").parent)
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "corpus")
    assert build(tmp_path / "corpus", tmp_path / "out.fgm").tokens == 2


def test_folders_and_standard_input(write, command, tmp_path):
    first, second = TEXT.splitlines()
    write("corpus/a.txt", "\ufeff" + first)
    write("corpus/deeper/b.gz", gzip.compress(f"\ufeff{second}".encode()))
    write("corpus/.DS_Store", b"\0\1")
    command("build", "corpus", "-o", "folder.fgm")
    command("build", "corpus/a.txt", "-", "-o", "mixed.fgm", stdin=second.encode())
    assert (
        stored(Ngrams(tmp_path / "folder.fgm")) == stored(Ngrams(tmp_path / "mixed.fgm")) == COUNTS
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "no words"), (b" \n\n", "no words"), (bytes(range(256)), "binary")],
)
def test_nothing_to_read(build_from, content, message):
    with pytest.raises(InputError, match=message):
        build_from(content)


def test_the_summary_says_how_line_breaks_were_read(build_from):
    assert build_from(textwrap.fill(PROSE, 70)).freq("") == 4
    assert "hard-wrapped" in str(build_from.summary)
    assert build_from(textwrap.fill(PROSE, 70), line_breaks="lines").freq("") > 6
    build_from(TEXT)
    assert "Line breaks end sentences" in str(build_from.summary)


def test_sentence_markers(build_from):
    ngrams = build_from(
        "<s> a b </s>\n<s> <s> a </s> b <s> </s> </s> \n<s> </s>\n", format="tokens"
    )
    assert stored(ngrams) == count_ngrams(["a b", "a </s> b <s>"])


@pytest.mark.parametrize("format", ["text", "tokens"])
def test_a_line_of_many_chunks(build_from, format):
    ngrams = build_from("ein zwölf drei " * 200_000, format=format, memory="16M")
    assert (ngrams.freq(""), ngrams.freq("drei", "ein", "zwölf"), ngrams.info["words"]) == (
        1,
        199_999,
        3,
    )


@pytest.mark.parametrize("format", ["text", "tokens"])
def test_oversized_words_are_unknown(build_from, format):
    ngrams = build_from(f"a {'x' * 1024} {'x' * 1025} b {'é' * 2_000_000} c", format=format)
    assert stored(ngrams) == count_ngrams([["a", "x" * 1024, "[UNK]", "b", "[UNK]", "c"]])
    assert build_from.summary.oversized_words == 2


def test_jsonl(build_from):
    texts = [textwrap.fill(PROSE, 60), "no stop", "a\r\nb\0c", ""]
    ngrams = build_from(
        "\n\n".join(json.dumps({"body": text}) for text in texts), format="jsonl", field="body"
    )
    assert stored(ngrams) == count_ngrams(s for text in texts for s in ngrams.tokenize(text))
    assert ngrams.freq("") == 7


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": ', "JSON"),
        ("[1]", "JSON object"),
        ('{"body": "a"}', "--field.*'body'"),
        ('{"text": null}', "not a string"),
    ],
)
def test_bad_records(build_from, line, message):
    content = f'{{"text": "a"}}\n{line}\n'
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        build_from(content, format="jsonl")
    assert (
        build_from(content, format="jsonl", errors="skip").freq("a")
        == build_from.summary.skipped
        == 1
    )


def test_a_word_list(build_from, write):
    expected = count_ngrams(["the [UNK] sat [NUMBER] [UNK]"])
    for words in (["The", "sat", "unused"], write("words.txt", "\ufeffThe\r\nsat\r\n")):
        assert (
            stored(build_from("the Cat sat 5 times", vocabulary=words, lowercase=True)) == expected
        )


@pytest.mark.parametrize(
    ("line", "options"),
    [
        (b"a b\n", {"format": "counts"}),
        (b"a b\n", {"format": "jsonl"}),
        (b"a b\n", {"format": "icegrams"}),
        (b"a \xff\n", {}),
        (b"a b\n", {"tokenizer": int}),
    ],
)
def test_a_failed_build_closes_its_input(write, tmp_path, monkeypatch, line, options):
    source, opened, plain_open = write("in.gz", gzip.compress(line * 2**20)), [], Path.open

    def spy(*arguments):
        opened.append(plain_open(*arguments))
        return opened[-1]

    monkeypatch.setattr(Path, "open", spy)
    with pytest.raises((InputError, ValueError)) as failure:  # which keeps its frames alive
        build(source, tmp_path / "out.fgm", **options)
    assert opened and all(file.closed for file in opened), failure
