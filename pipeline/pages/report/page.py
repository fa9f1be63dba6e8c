"""One HTML file that holds the data, the styles, our scripts and Plotly."""

from string import Template

import wordlab
from wordlab.model.metrics import METRICS, TIES
from wordlab.pages.assembly import embedded, source
from wordlab.pages.report.findings import findings
from wordlab.pages.report.groups import Row, comparable_groups
from wordlab.store.results import Results
from wordlab.store.sql import with_database

SCRIPTS = ("elements", "plotting", "charts", "sections", "openers", "tree", "main")


def render(results: Results) -> str:
    data = gather(results)
    orders = {name: metric.order + TIES for name, metric in METRICS.items()}
    return Template(source("report/page.html")).substitute(
        version=wordlab.__version__,
        style=source("report/page.css"),
        data=embedded(data | {"orders": orders}),
        plotly=_plotly() if data["groups"] else "",
        script=source(*(f"report/{name}.js" for name in SCRIPTS)),
    )


def gather(results: Results) -> Row:
    """The rows of a partial job would mislead, so it is only named."""
    partial = {job["job"]: job for job in results.jobs() if not job["finished"]}
    groups = comparable_groups([job for job in results.finished() if job["job"] not in partial])
    return {
        "groups": with_database(results, lambda db: [findings(db, group) for group in groups]),
        "partial": list(partial.values()),
    }


def _plotly() -> str:
    from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]

    return str(get_plotlyjs())
