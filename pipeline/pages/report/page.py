"""One HTML file that holds the data, the styles, our scripts and Plotly."""

import json
from importlib.resources import files
from string import Template

import wordlab
from wordlab.pages.report.findings import findings
from wordlab.pages.report.groups import Row, comparable_groups
from wordlab.store.results import Results
from wordlab.store.sql import with_database

SCRIPTS = ("elements", "plotting", "charts", "sections", "openers", "tree", "main")


def render(results: Results) -> str:
    data = gather(results)
    return Template(_asset("page.html")).substitute(
        version=wordlab.__version__,
        style=_asset("page.css"),
        # No "<" is left for a word or a name to close the script element with.
        data=json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c"),
        plotly=_plotly() if data["groups"] else "",
        script="\n".join(_asset(f"{name}.js") for name in SCRIPTS),
    )


def gather(results: Results) -> Row:
    """The rows of a partial job would mislead, so it is only named."""
    partial = {job["job"]: job for job in results.jobs() if not job["finished"]}
    groups = comparable_groups([job for job in results.finished() if job["job"] not in partial])
    return {
        "groups": with_database(results, lambda db: [findings(db, group) for group in groups]),
        "partial": list(partial.values()),
    }


def _asset(name: str) -> str:
    return files("wordlab.pages.report").joinpath(name).read_text(encoding="utf-8")


def _plotly() -> str:
    from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]

    return str(get_plotlyjs())
