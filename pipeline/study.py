"""Study files: a list of jobs, each a command with that command's options as its keys."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import Field

from wordlab.inputs.games import GAMES, load_game
from wordlab.inputs.settings import CONFIGS, OneOrMore, Settings, find_config, validate
from wordlab.inputs.text import read_toml
from wordlab.inputs.turns import position_after
from wordlab.inputs.wordlist import ListOptions, read_words
from wordlab.jobs.grid import GridJob
from wordlab.model.errors import InputError, unknown
from wordlab.model.game import Game, legal_guess
from wordlab.model.metrics import metric_name
from wordlab.outputs.file import check_writable
from wordlab.strategies.catalogue import load_strategies
from wordlab.strategies.chance import RandomStrategy
from wordlab.strategies.spec import Spec

STUDIES = {path.stem: path for path in CONFIGS.glob("*.toml") if path.stem not in GAMES}
Values = str | list[int | float | bool | str]


class Request(Settings):
    """The options that choose the game. Each kind of job adds its own."""

    title: str | None = None
    game: str | None = None
    answers: str | None = None
    guesses: str | None = None
    length: OneOrMore[int] | str = Field(default_factory=list)
    fold_accents: bool = False
    column: str | None = None
    header: bool | None = None
    mode: str | None = None
    max_guesses: int | str | None = None

    default_game: ClassVar[str | None] = None
    paths: ClassVar[tuple[str, ...]] = ("answers", "guesses", "openers", "tree")

    def load_game(self) -> Game:
        keys: dict[str, Any] = self.model_dump(include=Request.model_fields.keys() - {"title"})
        default = None if self.answers or self.guesses else self.default_game
        keys["game"] = self.game or default
        return load_game(**keys)

    def check(self, game: Game) -> None:
        """Find the mistakes that can be found before any job has run."""

    def relative_to(self, folder: Path) -> Self:
        keys, changes = self.model_dump(), dict[str, object]()
        for key in self.paths:
            if keys.get(key):
                changes[key] = str(folder / Path(keys[key]).expanduser())
        if self.game:
            changes["game"] = (
                self.game
                if self.game in GAMES
                else str(find_config("game", self.game, GAMES, folder))
            )
        if keys.get("strategies"):
            changes["strategies"] = [_strategy_in(folder, text) for text in keys["strategies"]]
        return self.model_copy(update=changes)


class MatrixRequest(Request):
    pass


class OpenersRequest(Request):
    opener: OneOrMore[str] = Field(default_factory=list)
    openers: str | None = None
    top: int | None = Field(None, ge=1)

    def candidates(self, game: Game) -> list[str] | None:
        """The openers named, or None for all."""
        options = ListOptions((), game.fold_accents, self.column, self.header)
        listed = read_words(Path(self.openers), options) if self.openers else []
        return [*self.opener, *listed] or None


class RankRequest(OpenersRequest):
    by: str = "expected_remaining"
    strategies: OneOrMore[str] = Field(default_factory=list, max_length=1)

    def check(self, game: Game) -> None:
        metric_name(self.by)
        for word in self.opener:
            game.as_guess(word)
        if self.strategies:
            load_strategies(self.strategies, game, {})


class EvaluateRequest(Request):
    strategies: OneOrMore[str]
    sweep: dict[str, Values] = Field(default_factory=dict)
    seed: int = Field(0, ge=0)
    repeats: int = Field(1, ge=1)
    tree: str | None = None
    show: OneOrMore[str] = Field(default_factory=list)
    published: dict[str, str] = Field(default_factory=dict)  # shown beside results, never used

    def check(self, game: Game) -> None:
        strategies = load_strategies(self.strategies, game, self.sweep)
        for word in self.show:
            game.as_answer(word)
        if self.tree:
            if len(strategies) > 1 or isinstance(strategies[0], RandomStrategy):
                raise InputError("--tree takes one strategy, and not a random one.")
            check_writable(Path(self.tree))


class GridRequest(Request):
    filter: str = "exact"
    green: OneOrMore[int] | str = "0-5"
    four: OneOrMore[int] | str = "0-8"
    published: str | None = None

    default_game = "blurdle"

    def check(self, game: Game) -> None:
        GridJob.over(game, self.filter, self.green, self.four)


class SolveRequest(OpenersRequest):
    all: bool = False
    sample: int | None = Field(None, ge=1)
    seed: int = 0
    bound: int | None = Field(None, ge=1)
    after: OneOrMore[str] = Field(default_factory=list)
    time_limit: float | None = Field(None, ge=0)
    tree: str | None = None

    def candidates(self, game: Game) -> list[str] | None:
        named = super().candidates(game)
        if self.sample is None:
            return named
        words = set(named or filter(position_after(game, self.after).allows, game.guesses))
        # Drawn by hash, so that no library's generator can change the sample.
        order = sorted(
            words, key=lambda word: hashlib.sha256(f"{self.seed} {word}".encode()).digest()
        )
        return order[: self.sample]

    def check(self, game: Game) -> None:
        position = position_after(game, self.after)
        for word in self.opener:
            legal_guess(position, word)
        if self.tree:
            check_writable(Path(self.tree))


KINDS: dict[str, type[Request]] = {
    "matrix": MatrixRequest,
    "rank": RankRequest,
    "evaluate": EvaluateRequest,
    "grid": GridRequest,
    "solve": SolveRequest,
}


class Step(NamedTuple):
    game: Game
    request: Request


class StudyFile(Settings):
    job: list[dict[str, Any]] = Field(min_length=1)


def prepare(kind: str, keys: dict[str, Any], folder: Path = Path()) -> Step:
    """A checked job. Relative paths among its keys start from `folder`."""
    if kind not in KINDS:
        raise unknown("kind", kind, KINDS)
    keys = {"strategies" if key == "strategy" else key: value for key, value in keys.items()}
    request = validate(KINDS[kind], keys).relative_to(folder)
    game = request.load_game()
    request.check(game)
    return Step(game, request)


def load_study(name: str) -> list[Step]:
    """A shipped study, or a file."""
    path, steps = find_config("study", name, STUDIES, Path()), []
    study = validate(StudyFile, read_toml(path), repr(str(path)))
    for number, keys in enumerate(study.job, 1):
        try:
            steps.append(prepare(str(keys.pop("kind", "")), keys, path.parent))
        except InputError as error:
            raise InputError(f"{str(path)!r}, job {number}: {error}") from None
    return steps


def _strategy_in(folder: Path, text: str) -> str:
    spec = Spec.parse(text)
    if spec.file:
        return str(replace(spec, file=str(folder / Path(spec.file).expanduser())))
    if spec.name == "tree" and (file := dict(spec.parameters).get("file")):
        return str(spec.with_parameters({"file": folder / Path(file).expanduser()}))
    return text
