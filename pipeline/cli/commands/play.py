"""The commands for one game at a time. None starts a cluster."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import wordlab
from wordlab.cli.options import Json
from wordlab.inputs.options import GameOptions
from wordlab.inputs.requests import AfterOptions

if TYPE_CHECKING:
    from wordlab.model.game import Game
    from wordlab.model.match import Match

ProofFolder = Annotated[
    str, Option("--out", metavar="DIR", help="A results folder to look in for a stored proof.")
]


def _strategy(purpose: str) -> object:
    return Option("--strategy", "-s", metavar="SPEC", help=purpose)


def assist(
    game: GameOptions,
    turns: AfterOptions,
    strategy: Annotated[str | None, _strategy("Advise as this strategy plays.")] = None,
    out: ProofFolder = "results",
    as_json: Json = False,
) -> None:
    """Get advice during a real game: the answers left, and the best next guesses.

    Type each guess and its colours. With --json, it answers once and exits.

    Example: wordlab assist --after salet:BYBBG
    """
    from wordlab.advice.assistant import Assistant
    from wordlab.advice.ongoing import OngoingGame
    from wordlab.cli.console import emit_json
    from wordlab.cli.screens.assist import AssistScreen
    from wordlab.engine.workspace import Workspace
    from wordlab.inputs.turns import parse_turn
    from wordlab.jobs.solve.stored import StoredProofs
    from wordlab.strategies.catalogue import load_strategy

    ongoing = OngoingGame(wordlab.load_game(**vars(game)))
    for turn in turns.after:
        ongoing.enter(parse_turn(ongoing.position, turn))
    adviser = None if strategy is None else load_strategy(strategy, ongoing.game)
    screen = AssistScreen(Assistant(Workspace(ongoing.game), StoredProofs(out), adviser), ongoing)
    if as_json:
        emit_json(screen.as_json())
    else:
        screen.converse()


def review(
    game: GameOptions,
    words: Annotated[list[str], Argument(metavar="WORD...", help="The guesses, in order.")],
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer; by default, the last word.")
    ] = None,
    out: ProofFolder = "results",
    as_json: Json = False,
) -> None:
    """Grade a game: what each guess gave away against optimal play, and its luck.

    Example: wordlab review crane moist pilot
    """
    from wordlab.advice import review as grading
    from wordlab.cli.console import emit_json
    from wordlab.cli.screens.review import show_review
    from wordlab.cli.terminal import patiently
    from wordlab.engine.workspace import Workspace
    from wordlab.jobs.solve.stored import StoredProofs
    from wordlab.model.match import Match

    listed, proofs = wordlab.load_game(**vars(game)), StoredProofs(out)
    hidden = grading.read_answer(listed, words, answer)
    workspace = Workspace(grading.with_answer(listed, hidden))
    grades = patiently(
        workspace, "Grading", lambda: grading.review(workspace, proofs, words, hidden)
    )
    match = Match(workspace.game, hidden, [grade.guess for grade in grades])
    if as_json:
        emit_json({"answer": hidden, "won": match.is_won, "turns": list(map(asdict, grades))})
    else:
        show_review(match, grades)


def play(
    game: GameOptions,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer; by default, one is drawn.")
    ] = None,
    strategy: Annotated[str | None, _strategy("Watch this strategy play.")] = None,
    html: Annotated[
        str | None, Option(metavar="FILE", help="Write the game as one static page.")
    ] = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", min=0, help="Repeat the draw of the answer, and a random strategy's."),
    ] = None,
    out: ProofFolder = "results",
    as_json: Json = False,
) -> None:
    """Play in the terminal, watch a strategy play, or write the game as a web page.

    Example: wordlab play --game blurdle --html blurdle.html
    """
    from wordlab.cli import console
    from wordlab.cli.screens import play as play_screen
    from wordlab.model.match import Match, draw_answer

    loaded = wordlab.load_game(**vars(game))
    hidden = draw_answer(loaded, seed) if answer is None else loaded.as_answer(answer)
    if html is not None:
        path, is_chosen = Path(html).expanduser(), answer is not None or seed is not None
        _write_page(path, loaded, strategy, hidden if is_chosen else None, out)
        if as_json:
            console.emit_json({"path": str(path)})
        else:
            console.tell(f"Wrote {path}. Open it in a browser.", "")
        return
    match = Match(loaded, hidden)
    if strategy is None:
        play_screen.play_by_hand(console.err if as_json else console.out, match)
    else:
        name = _let_strategy_play(match, strategy, seed or 0, out)
        if not as_json:
            play_screen.watch(console.out, match, name)
    if as_json:
        console.emit_json({"answer": hidden, "guesses": match.guesses, "won": match.is_won})


def _let_strategy_play(match: "Match", spec: str, seed: int, out: str) -> str:
    """Fills in the match's guesses, and returns the strategy's canonical name."""
    from wordlab.advice.autoplay import one_game
    from wordlab.cli.terminal import patiently
    from wordlab.engine.workspace import Workspace
    from wordlab.jobs.solve.stored import StoredProofs
    from wordlab.strategies.catalogue import load_strategy

    workspace, strategy = Workspace(match.game), load_strategy(spec, match.game)
    match.guesses = patiently(
        workspace,
        "Playing",
        lambda: one_game(workspace, strategy, StoredProofs(out), match.answer, seed),
    )
    return str(strategy)


def _write_page(path: Path, game: "Game", spec: str | None, answer: str | None, out: str) -> None:
    from wordlab.advice.autoplay import default_strategy, whole_tree
    from wordlab.cli.terminal import patiently
    from wordlab.engine.workspace import Workspace
    from wordlab.jobs.solve.stored import StoredProofs
    from wordlab.outputs.file import check_writable, write_file
    from wordlab.pages.game.page import render_page
    from wordlab.strategies.catalogue import load_strategy

    check_writable(path)
    workspace = Workspace(game)
    strategy = load_strategy(default_strategy(game) if spec is None else spec, game)
    tree = patiently(
        workspace, "Growing the tree", lambda: whole_tree(workspace, strategy, StoredProofs(out))
    )
    write_file(path, render_page(game, str(strategy), tree, answer).encode())
