import pyarrow as pa

from wordlab.store import sealing

TABLE = pa.table({"word": ["salet", (sealing.MARK + sealing.BLANK).decode()], "total": [7920, 1]})


def test_a_sealed_file_is_whole_and_reads_back():
    content = sealing.encode(TABLE)
    assert sealing.is_whole(content)
    assert sealing.decode(content).to_pydict() == TABLE.to_pydict()


def test_every_changed_byte_and_every_cut_shows():
    content = sealing.encode(TABLE)
    for at, byte in enumerate(content):
        assert not sealing.is_whole(content[:at])
        assert not sealing.is_whole(content[:at] + bytes([byte ^ 1]) + content[at + 1 :])
