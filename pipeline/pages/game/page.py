"""The game as one static page."""

import hashlib
import html
from string import Template
from typing import Any

from wordlab.model.game import Game
from wordlab.model.match import dealable, for_people
from wordlab.model.tree import Tree
from wordlab.pages.assembly import embedded, nodes, source, spelling
from wordlab.pages.game.keyboard import keyboard_rows, symbol_name


def render_page(game: Game, strategy: str, tree: Tree, answer: str | None) -> str:
    """The page's first game has this `answer`, if one is given; it draws the others itself."""
    data = _describe(for_people(game))
    data |= {"strategy": strategy, "nodes": nodes(tree), "firstAnswer": answer}
    # A reload keeps the game in progress, unless the file has been written anew for another.
    data["id"] = hashlib.sha256(embedded(data).encode()).hexdigest()
    return Template(source("game/page.html")).substitute(
        title=html.escape(game.title),
        style=source("game/page.css"),
        script=source("words.js", "game/rules.js", "game/view.js", "game/page.js"),
        data=embedded(data),
    )


def _describe(game: Game) -> dict[str, Any]:
    return {
        "mode": game.mode,
        "limit": game.max_guesses,
        "width": game.length,
        "answerLengths": sorted(set(map(len, game.answers))),
        "spelling": spelling(game.fold_accents, game.letters),
        "symbolName": symbol_name(game),
        "keyboard": keyboard_rows(game),
        "words": game.guesses,
        "dealable": list(dealable(game).items()),
    }
