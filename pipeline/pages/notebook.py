"""Arrow tables as tables in Jupyter, where they would show as a schema and lists of columns."""

import sys

import pyarrow as pa

from wordlab.model.display import ROWS_SHOWN, html_table


def show_tables_as_html() -> None:
    """Arrow's class takes no new methods, so IPython is told instead. A user's own choice stays."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        formatter = shell.display_formatter.formatters["text/html"]
        if formatter.for_type(pa.Table) is None:
            formatter.for_type(pa.Table, _as_html)


def _as_html(rows: pa.Table) -> str:
    return html_table(rows[:ROWS_SHOWN].to_pylist(), count=len(rows))
