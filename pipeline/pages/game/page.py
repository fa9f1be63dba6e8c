"""The game as one static page."""

import hashlib
import html
from collections.abc import Sequence
from string import Template
from typing import Any

from wordlab.model.boards import BoardsMatch
from wordlab.model.game import Game
from wordlab.model.match import dealable, for_people
from wordlab.model.tree import Tree
from wordlab.pages.assembly import embedded, nodes, source, spelling
from wordlab.pages.game.keyboard import keyboard_rows, symbol_name


def render_page(game: Game, strategy: str, tree: Tree, answer: str | None) -> str:
    """The page's first game has this `answer`, if one is given; it draws the others itself."""
    first = None if answer is None else [answer]
    return _render(game, strategy, {"nodes": nodes(tree), "plays": [], "firstDeal": first})


def render_boards_page(
    game: Game, strategy: str, played: Sequence[BoardsMatch], first: Sequence[str] | None
) -> str:
    """Several boards have no tree, so the page can show the strategy only on the deals `played`."""
    plays = [{"deal": match.answers, "guesses": match.guesses} for match in played]
    return _render(game, strategy, {"nodes": None, "plays": plays, "firstDeal": first})


def _render(game: Game, strategy: str, course: dict[str, Any]) -> str:
    data = _describe(for_people(game)) | {"strategy": strategy, **course}
    # A reload keeps the game in progress, unless the file has been written anew for another.
    data["id"] = hashlib.sha256(embedded(data).encode()).hexdigest()
    return Template(source("game/page.html")).substitute(
        title=html.escape(game.title),
        style=source("game/page.css", "game/several.css"),
        script=source(
            "words.js", "game/rules.js", "game/view.js", "game/several.js", "game/page.js"
        ),
        data=embedded(data),
    )


def _describe(game: Game) -> dict[str, Any]:
    return {
        "mode": game.mode,
        "boards": game.boards,
        "limit": game.max_guesses,
        "width": game.length,
        "answerLengths": sorted(set(map(len, game.answers))),
        "spelling": spelling(game.fold_accents, game.letters),
        "symbolName": symbol_name(game),
        "keyboard": keyboard_rows(game),
        "words": game.guesses,
        "dealable": list(dealable(game).items()),
    }
