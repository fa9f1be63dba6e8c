"""Rows as a notebook shows them."""

from collections.abc import Mapping, Sequence
from html import escape

ROWS_SHOWN, CELL_WIDTH = 30, 60


def html_table(rows: Sequence[Mapping[str, object]], caption: str = "", count: int = 0) -> str:
    """The first rows, of `count` if there are more than were given."""
    head = "".join(f"<th>{escape(name)}</th>" for name in (rows[0] if rows else ()))
    body = "".join(
        f"<tr>{''.join(f'<td>{escape(_cell(value))}</td>' for value in row.values())}</tr>"
        for row in rows[:ROWS_SHOWN]
    )
    count = max(count, len(rows))
    more = f"<p>The first {ROWS_SHOWN} of {count:,} rows.</p>" if count > ROWS_SHOWN else ""
    title = f"<p><b>{escape(caption)}</b></p>" if caption else ""
    return f"{title}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{more}"


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = " ".join(map(str, value[:CELL_WIDTH]))
    text = "" if value is None else f"{value:.4f}" if isinstance(value, float) else str(value)
    return text if len(text) <= CELL_WIDTH else f"{text[:CELL_WIDTH]}…"
