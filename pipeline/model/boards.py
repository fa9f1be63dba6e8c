"""One game on several boards, against a hidden deal."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from wordlab.model.errors import InputError
from wordlab.model.game import Game
from wordlab.model.match import Match, dealable
from wordlab.model.rules import TILES


def as_deal(game: Game, answers: Iterable[str]) -> tuple[str, ...]:
    """These words, if there is a different one for each board."""
    deal = tuple(answers)
    if len(deal) != game.boards:
        raise InputError(f"A deal has {game.boards} answers, one for each board, not {len(deal)}.")
    if len(set(deal)) < len(deal):
        word = Counter(deal).most_common(1)[0][0]
        raise InputError(f"{word!r} is repeated, and each board has a different answer.")
    return deal


def deals_for_people(game: Game, seed: int | None, count: int = 1) -> list[tuple[str, ...]]:
    """Drawn by weight from the answers that a person may be dealt, each in a random order."""
    from wordlab.model.dealing import draw_deals  # NumPy is slow to load

    chance, polite = random.Random(seed), game.with_answers(dealable(game))
    deals = draw_deals(polite, chance.getrandbits(63), range(count)).tolist()
    return [tuple(polite.answers[a] for a in chance.sample(deal, len(deal))) for deal in deals]


@dataclass
class BoardsMatch:
    game: Game
    answers: tuple[str, ...]
    guesses: list[str] = field(default_factory=list)

    @property
    def boards(self) -> list[Match]:
        """Each with the guesses up to its own win."""
        played = self.guesses
        return [
            Match(self.game, word, played[: played.index(word) + 1] if word in played else played)
            for word in self.answers
        ]

    @property
    def unsolved(self) -> list[str]:
        return [answer for answer in self.answers if answer not in self.guesses]

    @property
    def is_won(self) -> bool:
        return all(board.is_won for board in self.boards)

    @property
    def is_over(self) -> bool:
        return not self.unsolved or len(self.guesses) == self.game.max_guesses

    def best_tiles(self) -> dict[str, str]:
        """For each symbol played, the best tile that it has shown on a board that is still open."""
        shown = [pair for b in self.boards if not b.is_solved for pair in b.best_tiles().items()]
        return dict(sorted(shown, key=lambda pair: TILES.index(pair[1])))

    def guess(self, text: str) -> None:
        """A word that is unknown is refused, and costs no turn."""
        self.guesses.append(self.game.as_guess(text))
