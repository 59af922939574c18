import io

import pytest

from tilewright import InputError, LimitError
from tilewright.core.text import decode, open_text, parse_json

SIMPLIFIED = "张曹曹赵\n张曹曹赵\n马关关黄\n马兵兵黄\n兵\u3000\u3000兵\n"
TRADITIONAL = "張曹曹趙\n張曹曹趙\n馬關關黃\n馬卒卒黃\n卒\u3000\u3000卒\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, encoding) for text in (SIMPLIFIED, "8 6 7") for encoding in UNICODE),
        (SIMPLIFIED, "gb18030"),
        (TRADITIONAL, "gb18030"),
        (TRADITIONAL, "big5"),
        ("捷足先登", "gbk"),
        ("８，６，７", "gbk"),
        ("８，６，７", "big5"),
        ("Café\n1\xa02\n3\xa00", "cp1252"),
    ],
)
def test_the_encoding_is_detected(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_long_text_that_opens_in_ascii_may_go_on_in_utf_8():
    data = ("A line of plain words.\n" * 20_000 + "华容道").encode()
    lines, _ = open_text(io.BytesIO(data))
    assert [*lines][-1] == decode(data)[-3:] == "华容道"


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", None, "text"),
        (b"ab\xff", "utf-8", "byte 3 is not utf-8"),
        (b"ab", "klingon", "not a known text encoding"),
        (b"ab", "zlib", "not a known text encoding"),
        (b"ab", 5, "not a known text encoding"),
    ],
)
def test_undecodable_bytes_name_the_cause(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, encoding)


@pytest.mark.parametrize(
    "text",
    [
        '{"a": ["#,] //", true,], // a note\n}',
        "{'a': ['#,] //', true]}",
        "｛“a”：\xa0[“#,] //”，true]｝",
        '{a: ["#,] //", /* a note */ true]}',
    ],
)
def test_slips_in_json_are_forgiven_but_strings_stay_literal(text):
    assert parse_json(text) == {"a": ["#,] //", True]}


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ('{"a": 1,\n "b" 2}', InputError, "line 2, column 6"),
        ('{"a": 1, "a": 2}', InputError, "'a' twice"),
        ("[" * 33, LimitError, "nested"),
        ("1" * 5000, LimitError, "5,000 digits"),
    ],
    ids=range(4),
)
def test_bad_json_names_the_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        parse_json(text)
