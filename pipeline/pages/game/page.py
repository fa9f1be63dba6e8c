"""The game as one static page."""

import html
import unicodedata
from string import Template
from typing import Any

from wordlab.model.game import Game
from wordlab.model.tree import Tree
from wordlab.pages.assembly import embedded, nodes, source
from wordlab.pages.game.keyboard import capital, keyboard_rows


def render_page(game: Game, strategy: str, tree: Tree, answer: str | None) -> str:
    """The page's first game has this `answer`, if one is given; it draws the others itself."""
    data = _describe(game) | {"strategy": strategy, "nodes": nodes(tree), "firstAnswer": answer}
    return Template(source("game/page.html")).substitute(
        title=html.escape(game.name.partition("@")[0] or game.name),
        style=source("game/page.css"),
        script=source("game/rules.js", "game/view.js", "game/page.js"),
        data=embedded(data),
    )


def _describe(game: Game) -> dict[str, Any]:
    rows = keyboard_rows(game)
    alphabet = [symbol for row in rows for symbol in row]
    return {
        "mode": game.mode,
        "limit": game.max_guesses,
        "width": game.length,
        "answerLengths": sorted(set(map(len, game.answers))),
        "foldAccents": game.fold_accents,
        "rightToLeft": any(unicodedata.bidirectional(s) in ("R", "AL") for s in alphabet),
        "keyboard": rows,
        "capitals": {symbol: capital(symbol) for symbol in alphabet},
        "answers": game.answers,
        "otherGuesses": sorted(set(game.guesses).difference(game.answers)),
    }
