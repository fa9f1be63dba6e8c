"""The time of each kind of job, in a process that has run it before.

This uses only public names, so that any release's Python can run it as a script.
"""

import json
import tempfile

import wordlab


def job_seconds(runs: int) -> dict[str, list[float]]:
    wordle, blurdle = wordlab.load_game(), wordlab.load_game("blurdle")
    jobs = {
        "matrix": lambda lab: lab.matrix(wordle),
        "rank": lambda lab: lab.rank(wordle),
        "evaluate -s exclude": lambda lab: lab.evaluate(wordle, "exclude"),
        "evaluate -s position-frequency": lambda lab: lab.evaluate(wordle, "position-frequency"),
        "evaluate -s entropy": lambda lab: lab.evaluate(wordle, "entropy"),
        "grid": lambda lab: lab.grid(blurdle),
        "solve --opener salet": lambda lab: lab.solve(wordle, openers=["salet"]),
    }

    def once(name: str) -> float:
        with tempfile.TemporaryDirectory() as out:
            jobs[name](lab := wordlab.Lab(out))
            return lab.jobs()[0]["seconds"]

    return {name: [once(name) for _ in range(runs + 1)][1:] for name in jobs}


if __name__ == "__main__":
    print(json.dumps(job_seconds(3)))
