"""Compare exact totals with a published table: a CSV of openers and totals, best first.

    python benchmarks/reference.py TABLE.csv --game nyt --sample 200 --among 3000 --rest 5

Exits with 1 if any total differs. Solved openers are stored under --out, so a run can be resumed.
"""

import argparse
import csv
import random
from pathlib import Path

import wordlab


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--game", default="wordle")
    parser.add_argument("--answers", help="a list to replace the game's")
    parser.add_argument("--mode", default="normal")
    parser.add_argument("--sample", type=int, help="openers to draw; by default, the whole table")
    parser.add_argument("--among", type=int, default=3000, help="draw them from this many best")
    parser.add_argument("--rest", type=int, default=0, help="more openers, drawn from the others")
    parser.add_argument("--stored", action="store_true", help="compare what --out holds instead")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="results")
    return parser.parse_args()


def draw(openers: list[str], options: argparse.Namespace) -> list[str]:
    if options.sample is None:
        return openers
    chance, best, rest = (
        random.Random(options.seed),
        openers[: options.among],
        openers[options.among :],
    )
    return chance.sample(best, options.sample) + chance.sample(rest, options.rest)


def main() -> int:
    options = parse()
    with options.table.open(encoding="utf-8-sig") as file:
        published = {opener: int(total) for opener, total in list(csv.reader(file))[1:]}
    game = wordlab.load_game(options.game, answers=options.answers, mode=options.mode)
    lab = wordlab.Lab(options.out)
    if options.stored:
        wanted = (game.name, game.mode, game.max_guesses, "", "proven")
        keys = "game", "mode", "max_guesses", "after", "status"
        rows = [
            row
            for row in lab.query("FROM optima WHERE goal = 'total'").to_pylist()
            if tuple(map(row.get, keys)) == wanted
        ]
    else:
        rows = lab.solve(game, openers=draw(list(published), options)).openers.to_pylist()
    totals = {row["guess"]: row["total"] for row in rows if row["guess"] in published}
    wrong = [guess for guess, total in totals.items() if total != published[guess]]
    for guess in wrong:
        print(f"{guess}: {totals[guess]} here, {published[guess]} in the table")
    print(f"{len(totals) - len(wrong)} of {len(totals)} totals match {options.table.name}")
    return 1 if wrong or not totals else 0


if __name__ == "__main__":
    raise SystemExit(main())
