"""An analyst's morning: is my own rule much worse than perfect play, in the game as it is today?"""

import wordlab

USED = ["cigar", "rebut", "sissy", "humph", "awake"]  # or a file of past answers
game = wordlab.load_game("nyt-likely", exclude=USED)  # weighted; weights=FILE gives your own


def few_and_small(sizes):
    """Prefer many buckets, and then a small largest one."""
    return -len(sizes), sizes[0]


with wordlab.Lab("results") as lab:
    best = lab.solve(game, openers=["slate"], sheet="sheet.html")
    print(f"After slate with no hits, play {best.root.child('BBBBB').guess}.")

    summary = lab.evaluate(game, ["optimal", few_and_small], sweep={"opener": ["slate"]})
    for row in summary.to_pylist():
        print(f"{row['strategy']}: {row['mean']:.4f} guesses")

    hardest = lab.query("""
        SELECT answer, weight, n_guesses FROM games JOIN weights USING (game, job, answer)
        WHERE strategy LIKE 'few_and_small%' ORDER BY n_guesses * weight DESC, answer LIMIT 5
    """)
    print("Dearest for my rule:", *hardest["answer"].to_pylist())
