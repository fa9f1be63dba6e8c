"""Several boards: beside doddle on the same deals, and beside the proof of 7,920."""

import argparse
import json
import time

import wordlab
from wordlab.advice.boards import Assistant, play_out
from wordlab.advice.boards_ongoing import Standing
from wordlab.engine.workspace import Workspace
from wordlab.model.dealing import draw_deals
from wordlab.model.rules import tiles
from wordlab.strategies.catalogue import load_strategy

from timing import WORDLAB, median, one_core, process, seconds, show, show_ratio

DEALS_BESIDE_DODDLE, GAMES_ASSISTED = 40, 50
# For the interpreter that has doddle. Its replies are worked out, and its kernels compiled, first.
DODDLE = """
import json, sys, time
from doddle import Doddle
deals, solver = json.loads(sys.argv[1]), Doddle(solver_type="entropy", lazy_eval=False)
solver(deals[0], "salet")
start = time.process_time()
for deal in deals:
    solver(deal, "salet")
print(time.process_time() - start)
"""


def run(options: argparse.Namespace) -> None:
    beside_doddle(options)
    assisting()
    proof = median(lambda: process([*WORDLAB, "solve", "--workers", 2]).seconds, options.runs)
    for what, arguments, target in [
        ("boards on 10,000 deals of four", ["--boards", 4, "-s", "boards"], 20),
        ("entropy on every deal of two", ["--boards", 2, "-s", "entropy", "--all"], 240),
    ]:
        done = process([*WORDLAB, "evaluate", *arguments, "--workers", 2])
        ratio, memory = done.seconds / proof, f"{done.peak_bytes / 1e9:.2f} GB"
        verdict = "met" if ratio <= target else "MISSED"
        show(what, f"{done.seconds:8.3f} s, {memory}: {ratio:.2f} proofs, {verdict} {target}")


def some_deals(count: int) -> tuple[wordlab.Game, list[list[str]]]:
    game = wordlab.load_game(boards=4)
    return game, [[game.answers[a] for a in deal] for deal in draw_deals(game, 0, range(count))]


def beside_doddle(options: argparse.Namespace) -> None:
    game, deals = some_deals(DEALS_BESIDE_DODDLE)
    strategy = load_strategy("entropy:opener=salet", game)

    def ours() -> float:
        start = time.process_time()
        play_out(Workspace(game), strategy, deals)
        return time.process_time() - start

    def theirs() -> float:
        python = options.doddle.with_name("python")
        return float(process([python, "-c", DODDLE, json.dumps(deals)]).output.split()[-1])

    with one_core():
        ours()  # loads the kernels
        peer = options.doddle and median(theirs, options.slow_runs or options.runs)
        what = f"entropy on {len(deals)} deals of four, CPU time"
        show_ratio(what, median(ours, options.runs), peer, 100)


def assisting() -> None:
    """Every turn of some games that follow the advice, each as if the command had just started."""
    (game, deals), turns = some_deals(GAMES_ASSISTED), []
    Assistant(Workspace(game)).advise(Standing.start(game))  # loads the kernels
    for deal in deals:
        standing = Standing.start(game)
        while standing.open:
            start = time.process_time()
            guess = Assistant(Workspace(game)).advise(standing).suggestions[0].guess
            hidden = [deal[board - 1] for board in standing.open]
            replies = [None if answer == guess else tiles(guess, answer) for answer in hidden]
            standing = standing.after(guess, replies)
            turns.append(time.process_time() - start)
    mean = sum(turns) / len(turns)
    show("a turn of assist --boards 4, CPU time", f"{mean:8.3f} s, and {max(turns):.3f} s at most")
    command = [*WORDLAB, "assist", "--boards", 4, "--after", "salet:BYBBB,BBBBB,YBBYB,BGBBY"]
    show("the same, whole process", f"{seconds(lambda: process([*command, '--json'])):8.3f} s")
