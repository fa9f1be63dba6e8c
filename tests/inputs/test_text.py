import gzip
import os
import random
from pathlib import Path

import pytest

from wordlab.inputs.text import read_bytes, read_text, read_toml
from wordlab.model.errors import InputError, WordlabWarning
from wordlab.model.limits import MAX_FILE_BYTES


@pytest.mark.parametrize(
    "text", ["école\ncœur\n", "слово\nмова\n", "éçœñü\nàùéèç\n", "1+2=3\n*/=-+"]
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_encodings(save, text, encoding):
    assert read_text(save("a.txt", text.encode(encoding))) == text


def test_windows_1252_warns(save):
    with pytest.warns(WordlabWarning, match="Windows-1252"):
        assert read_text(save("a.txt", "école\ncœur".encode("cp1252"))) == "école\ncœur"


def test_mixed_encodings_show_a_garbled_word(save):
    with pytest.warns(WordlabWarning, match="'Ã©cole'"):
        read_text(save("a.txt", "école\n".encode() + b"caf\xe9"))


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", "\u2028"])
def test_line_ends(save, end):
    assert read_text(save("a.txt", f"ab{end}cd")) == "ab\ncd"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bytes(100), "binary"),
        (random.Random(0).randbytes(5000), "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (gzip.compress(b"crane", mtime=0), "binary"),
        ("ab\ncd".encode("utf-16")[:-1], "unknown encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_content(save, content, cause):
    with pytest.raises(InputError, match=f": .*{cause}"):
        read_text(save("a.txt", content))


def test_missing_file_names_the_nearest(save):
    with pytest.raises(InputError, match=r"no such file\. Did you mean 'answers\.txt'"):
        read_bytes(save("answers.txt", "crane").with_name("anwsers.txt"))


def test_directory(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_bytes(tmp_path)


def test_size_limit(save):
    path = save("a.txt", "")
    os.truncate(path, MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="128 MiB"):
        read_bytes(path)


def test_pipe():
    reading, writing = os.pipe()
    os.write(writing, b"crane")
    os.close(writing)
    assert read_bytes(Path(f"/dev/fd/{reading}")) == b"crane"
    os.close(reading)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_toml_with_a_byte_order_mark(save, encoding):
    assert read_toml(save("a.toml", 'name = "é"\r\n'.encode(encoding))) == {"name": "é"}


def test_bad_toml_names_the_line(save):
    with pytest.raises(InputError, match=r"not valid TOML.*line 2"):
        read_toml(save("a.toml", "a = 1\nb = crane\n"))
