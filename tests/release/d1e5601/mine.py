from wordlab import Position


def power_sum(sizes, power=2.0):
    return sum(size**power for size in sizes)


def cautious(position: Position):
    assert position.guesses_left == position.game.max_guesses - len(position.history)
    assert all(len(turn.guess) == len(turn.reply) for turn in position.history)
    return next(word for word in position.answers if position.allows(word))


def broken(position):
    raise ValueError("on purpose")
