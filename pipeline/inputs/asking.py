"""From the options of `solve` to its question."""

import hashlib
from pathlib import Path

from wordlab.inputs.options import ListOptions
from wordlab.inputs.requests import CandidateOptions, SolveOptions
from wordlab.inputs.turns import position_after
from wordlab.model.errors import InputError
from wordlab.model.game import Game, Position, legal_guess
from wordlab.model.question import Question


def ask(game: Game, options: SolveOptions) -> Question:
    """By default, for all the openers named, or else for the single best of all."""
    position = position_after(game, options.after)
    named = named_openers(position, options)
    if options.sample:
        # Drawn by hash, so that no library's generator can change the sample.
        drawn = sorted(
            named or filter(position.allows, game.guesses),
            key=lambda word: hashlib.sha256(f"{options.seed} {word}".encode()).digest(),
        )
        named = tuple(sorted(drawn[: options.sample]))
    top = options.top or (None if options.every or named else 1)
    if top and top >= len(named or game.guesses):
        top = None
    return Question(position, named, top, options.bound)


def named_openers(position: Position, options: CandidateOptions) -> tuple[str, ...] | None:
    if options.openers is None and options.openers_file is None:
        return None
    words = listed_openers(options, position.game)
    if not words:
        raise InputError("The list of openers is empty.")
    return tuple(sorted({legal_guess(position, word) for word in words}))


def listed_openers(
    options: CandidateOptions, game: Game, column: str | None = None, header: bool | None = None
) -> list[str]:
    listed = []
    if options.openers_file:
        from wordlab.inputs.openers import read_openers  # slow to import

        own = ListOptions((), game.fold_accents, column, header, game.letters, game.origin.encoding)
        listed = read_openers(Path(options.openers_file), game, own)
    return [*(() if options.openers is None else options.openers), *listed]
