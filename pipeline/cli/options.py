"""Options that several commands share, in groups."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from wordlab.model.game import Game


def _game(*names: str, **settings: Any) -> Any:
    return Option(*names, rich_help_panel="The game", show_default=False, **settings)


def _run(*names: str, **settings: Any) -> Any:
    return Option(*names, rich_help_panel="Where it runs", **settings)


Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Out = Annotated[str, Option(metavar="DIR", help="The results folder, or a URL such as s3://.")]
After = Annotated[
    list[str] | None,
    Option(metavar="WORD:REPLY", help="A turn already played, as in salet:BYBBG. Repeatable."),
]
Opener = Annotated[list[str] | None, Option(metavar="WORD", help="A candidate. Repeatable.")]
Openers = Annotated[str | None, Option(metavar="FILE", help="A list of candidates.")]
Tree = Annotated[str | None, Option(metavar="FILE", help="Write the decision tree here.")]


@dataclass(frozen=True)
class GameOptions:
    game: Annotated[
        str | None, _game(metavar="NAME_OR_TOML", help="wordle, nyt, blurdle, or a game file.")
    ] = None
    answers: Annotated[
        str | None, _game(metavar="FILE", help="Replace the answers, or define a new game.")
    ] = None
    guesses: Annotated[str | None, _game(metavar="FILE", help="Replace the guesses.")] = None
    mode: Annotated[
        str | None, _game(metavar="normal|hard|strict", help="Which guesses are legal.")
    ] = None
    max_guesses: Annotated[str | None, _game(metavar="N|none", help="The guess limit.")] = None
    length: Annotated[
        str | None, _game(metavar="N[,N]", help="Keep only the words of these lengths.")
    ] = None
    fold_accents: Annotated[bool, _game("--fold-accents", help="Read é as e, and so on.")] = False
    column: Annotated[
        str | None, _game(metavar="NAME", help="The column of a table that has the words.")
    ] = None
    header: Annotated[
        bool | None, _game("--header/--no-header", help="Whether a table's first row is a header.")
    ] = None

    def keys(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}

    def load(self) -> "Game":
        from wordlab.inputs.games import load_game

        return load_game(**self.keys())


@dataclass(frozen=True)
class RunOptions:
    out: Out = "results"
    force: Annotated[bool, Option("--force", help="Compute again what is already stored.")] = False
    workers: Annotated[int | None, _run(metavar="N", help="Local cores; by default, all.")] = None
    scheduler: Annotated[
        str | None, _run(metavar="ADDRESS", help="A dask scheduler's address, or its file.")
    ] = None
    wait: Annotated[float, _run(metavar="SECONDS", help="How long to wait for a worker.")] = 20
    memory: Annotated[
        str | None,
        _run(metavar="SIZE", help="The search's table on each worker; by default 256MiB."),
    ] = None
    dashboard: Annotated[bool, _run("--dashboard", help="Serve dask's dashboard on loopback.")] = (
        False
    )
