"""A strategy's play: one game to watch, or its whole tree."""

from wordlab.advice.perfect import optimal_tree
from wordlab.advice.proofs import Proofs
from wordlab.advice.rating import Tree
from wordlab.engine.levels import grow, next_level, select, spell_paths
from wordlab.engine.workspace import Workspace
from wordlab.model.errors import InputError
from wordlab.model.game import Game, Position
from wordlab.model.rules import reply_code, tiles
from wordlab.strategies.base import Strategy, TreeStrategy
from wordlab.strategies.chance import RandomStrategy


def default_strategy(game: Game) -> str:
    """Blurdle has an autosolver of its own. Elsewhere, the heuristic that does best at Wordle."""
    return "blurdle" if game.name.partition("@")[0] == "blurdle" else "most-parts"


def whole_tree(workspace: Workspace, strategy: Strategy, proofs: Proofs) -> Tree:
    if isinstance(strategy, RandomStrategy):
        raise InputError(f"{strategy} draws its guesses at random, so it has no tree to export.")
    if isinstance(strategy, TreeStrategy):
        paths = grow(workspace, workspace.start, strategy.chooser(workspace))
        return spell_paths(workspace.game, paths)
    stored = proofs.tree(Position.start(workspace.game), strategy.opener)
    if tree := optimal_tree(workspace, strategy.opener) if stored is None else stored:
        return tree
    raise InputError(
        f"{strategy} cannot be played: no tree wins every game of {workspace.game.name} "
        f"within {workspace.game.max_guesses} guesses. Raise --max-guesses."
    )


def one_game(
    workspace: Workspace, strategy: Strategy, proofs: Proofs, answer: str, seed: int
) -> list[str]:
    """The guesses up to the win, past the limit if need be: the game that `evaluate` counts."""
    if isinstance(strategy, RandomStrategy):
        return _random_game(workspace, strategy, answer, seed)
    if isinstance(strategy, TreeStrategy):
        return _tree_game(workspace, strategy, answer)
    return next(path for path in whole_tree(workspace, strategy, proofs) if path[-1] == answer)


def _random_game(
    workspace: Workspace, strategy: RandomStrategy, answer: str, seed: int
) -> list[str]:
    answers = workspace.answer_numbers([answer])
    _, lengths = strategy.play(workspace, answers, seed, 0)  # only to learn the room it needs
    paths, _ = strategy.play(workspace, answers, seed, 0, path_cap=int(lengths[0]))
    return spell_paths(workspace.game, paths)[0]


def _tree_game(workspace: Workspace, strategy: TreeStrategy, answer: str) -> list[str]:
    choose, level, path = strategy.chooser(workspace), workspace.start, []
    while True:
        choice = choose(level)
        workspace.check_stop()
        path.append(workspace.game.guesses[choice[0]])
        if path[-1] == answer:
            return path
        level = next_level(workspace, level, choice)
        reply = reply_code(tiles(path[-1], answer))
        level = select(level, level.replies[:, -1].tolist().index(reply))
