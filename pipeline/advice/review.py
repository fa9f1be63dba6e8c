"""Grading a finished game: what each guess gave away, and how lucky its reply was."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wordlab.advice.appraisal import Appraisal, Appraiser
from wordlab.advice.budget import Proofs
from wordlab.engine.search import NoTreeError
from wordlab.engine.workspace import Workspace
from wordlab.model.errors import InputError, WordlabWarning
from wordlab.model.game import Game, Position, legal_guess
from wordlab.model.rules import Turn, tiles
from wordlab.model.spelling import is_word

# By the turns so far and the guess: its appraisal, `risked` and `safe`.
Judged = dict[tuple[tuple[Turn, ...], str], tuple[Appraisal, bool | None, str | None]]


@dataclass(frozen=True)
class Grade:
    """One turn. `expected` is V, the guesses still to come under the best play."""

    guess: str
    reply: str
    remaining: int
    best: str
    expected: float
    loss: float
    luck: float
    exact: bool
    risked: bool | None = None  # a win in time was sure before this guess, and not after it
    safe: str | None = None  # then, the best guess that would have kept it sure


def read_answer(game: Game, words: Sequence[str], named: str | None) -> str:
    """Only a named answer may be missing from the guess list: a last word that is, is a typo."""
    if named is None:
        return game.as_guess(words[-1])
    answer = game.spell(named)
    if not is_word(answer) or len(answer) not in set(map(len, game.guesses)):
        raise InputError(f"{named!r} cannot be an answer of {game.name}: no word is spelled so.")
    return answer


def with_answer(game: Game, answer: str, quietly: bool = False) -> Game:
    if answer in game.answers:
        return game
    message = f"{answer!r} is not a listed answer of {game.name}, so it is added for this review."
    if not quietly:
        warnings.warn(message, WordlabWarning, stacklevel=1)
    return game.with_answers([*game.answers, answer])


def review(
    workspace: Workspace,
    proofs: Proofs,
    words: Sequence[str],
    answer: str,
    judged: Judged | None = None,
) -> list[Grade]:
    """Games with the same lists and proofs may share what is `judged`, since many begin alike."""
    judged, grades = {} if judged is None else judged, []
    for position, guess in list(replay(workspace.game, words, answer)):  # mistakes show first
        if (key := (position.history, guess)) not in judged:
            appraiser = Appraiser(workspace, position)
            judged[key] = _appraise(appraiser, proofs, guess), *_risk(appraiser, proofs, guess)
        grades.append(_grade(position, guess, answer, *judged[key]))
    return grades


def replay(game: Game, words: Sequence[str], answer: str) -> Iterator[tuple[Position, str]]:
    position = Position.start(game)
    for word in words:
        if answer not in position.answers:
            raise InputError(f"The game was won with {answer!r}, so {word!r} cannot follow.")
        guess = legal_guess(position, word)
        yield position, guess
        position = position.after(Turn(guess, tiles(guess, answer)))


def _grade(
    position: Position,
    guess: str,
    answer: str,
    appraisal: Appraisal,
    risked: bool | None,
    safe: str | None,
) -> Grade:
    best, played = appraisal.ratings[0], appraisal.of(guess)
    assert played is not None
    weight, reply = sum(position.weights), tiles(guess, answer)
    # Taken from the tree behind Q, so that luck averages zero even where that tree is not optimal.
    left = position.after(Turn(guess, reply))
    to_come = 0 if guess == answer else played.total_after(reply, left) / sum(left.weights)
    return Grade(
        guess,
        reply,
        remaining=len(position.answers),
        best=best.guess,
        expected=best.total / weight,
        loss=(played.total - best.total) / weight,
        luck=(played.total - weight) / weight - to_come,
        exact=appraisal.exact and played.exact,
        risked=risked,
        safe=safe,
    )


def _risk(appraiser: Appraiser, proofs: Proofs, guess: str) -> tuple[bool | None, str | None]:
    """It is the guess that is judged, over all its replies, and not the reply that came."""
    position, limit = appraiser.position, appraiser.position.game.max_guesses
    if limit is None or (is_kept := appraiser.can_win(limit, guess)):
        return False, None
    if (was_sure := appraiser.can_win(limit)) is False:
        return False, None
    try:
        safe = appraiser.search(limit, proofs.tree(position), 1).ratings
    except NoTreeError:
        return False, None
    if is_kept is None or not (safe or was_sure):
        return None, None
    return True, safe[0].guess if safe else None


def _appraise(appraiser: Appraiser, proofs: Proofs, guess: str) -> Appraisal:
    """V ignores the limit, so a proof under one only puts its guess among those compared."""
    position = appraiser.position
    unlimited = replace(position, game=replace(position.game, max_guesses=None))
    proof = proofs.tree(unlimited)
    hint = None if proof else proofs.tree(position)
    named = [guess, hint.guess] if hint else [guess]
    appraisal = appraiser.search(None, proof, 1, named)
    return appraisal if appraisal.of(guess) else appraiser.roughly(named)
