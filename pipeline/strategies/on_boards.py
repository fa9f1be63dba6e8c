"""Which strategies can play several boards. A game of one board never waits for this to load."""

from wordlab.engine.boards import check_size
from wordlab.model.errors import InputError
from wordlab.model.game import Game
from wordlab.strategies.base import Strategy
from wordlab.strategies.boards import BoardsStrategy, FewestMisses, SummedSplit
from wordlab.strategies.boards_user import SummedSizeScore
from wordlab.strategies.splits import METRICS, BestSplit
from wordlab.strategies.user import SizeScore


def on_boards(strategy: Strategy, game: Game) -> BoardsStrategy:
    """The strategy as it plays this game of several boards."""
    if isinstance(strategy, FewestMisses):
        check_size(game)
    if isinstance(strategy, BoardsStrategy):
        return strategy
    if isinstance(strategy, BestSplit):
        return SummedSplit(**vars(strategy))
    if isinstance(strategy, SizeScore):
        return SummedSizeScore(**vars(strategy))
    raise InputError(
        f"{strategy} plays one board. On several, use boards, {', '.join(METRICS)}, or a function "
        "whose first parameter is `boards` or `sizes`."
    )
