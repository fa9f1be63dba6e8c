"""The game as one static page."""

import html
import json
import unicodedata
from importlib.resources import files
from string import Template
from typing import Any

from wordlab.model.game import Game
from wordlab.model.rules import tiles
from wordlab.pages.game.keyboard import capital, keyboard_rows

Node = tuple[str, dict[str, int]]  # a guess, and for each reply the number of the next node


def render_page(game: Game, strategy: str, tree: list[list[str]], answer: str | None) -> str:
    """The page's first game has this `answer`, if one is given; it draws the others itself."""
    data = _describe(game) | {"strategy": strategy, "nodes": _nodes(tree), "firstAnswer": answer}
    return Template(_source("page.html")).substitute(
        title=html.escape(game.name.partition("@")[0] or game.name),
        style=_source("page.css"),
        script="\n".join(map(_source, ("rules.js", "view.js", "page.js"))),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # no </script>
    )


def _source(name: str) -> str:
    return files("wordlab.pages.game").joinpath(name).read_text(encoding="utf-8")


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


def _nodes(tree: list[list[str]]) -> list[Node]:
    """The root comes first."""
    nodes: list[Node] = [(tree[0][0], {})]
    for path in tree:
        guess, branches = nodes[0]
        for following in path[1:]:
            number = branches.setdefault(tiles(guess, path[-1]), len(nodes))
            if number == len(nodes):
                nodes.append((following, {}))
            guess, branches = nodes[number]
    return nodes
