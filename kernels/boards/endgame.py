"""The misses to expect from a position, by playing out every combination of replies."""

from wordlab.kernels.boards.frames import enter, extent, known_answer, next_reply, split
from wordlab.kernels.boards.shortlist import make_shortlist
from wordlab.kernels.boards.state import NEVER, TIE, State, answers_of, boards_at
from wordlab.kernels.jit import inline, inner, wide
from wordlab.kernels.lanes import LANES
from wordlab.kernels.machine import atomic_load, scramble

# How a position's guess is chosen: by its estimate, or as the best of all.
GREEDY, OPTIMAL = range(2)


@inline
def _split_hash(state: State, depth: int, guess: int) -> int:
    """The same for guesses that make the same buckets, and 0 for one that splits no board."""
    replies, tallies, value = state.by_block[guess // LANES, :, guess % LANES], state.tallies, 0
    for index in boards_at(state, depth):
        answers = answers_of(state, state.buckets[index])
        for i in range(len(answers) - 1, -1, -1):
            tallies[replies[answers[i]]].place = i
        for answer in answers:
            value = value * 1_000_003 + tallies[replies[answer]].place
    return value


@inline
def _best_estimated(state: State, depth: int) -> int:
    make_shortlist(state, depth, state.shortlists[1, :1], 0.0)
    return int(state.shortlists[1, 0].guess)


@inner
def _next_guess(state: State, depth: int, cursor: int, best: float, search: int) -> tuple[int, int]:
    """The next guess worth trying, or -1, and the cursor after it.

    The possible answers come first, and then the best by estimate. Any other guess misses, so it
    cannot improve on one miss; and of those that make the same buckets, the first stands for all.
    """
    passed = 0
    for index in boards_at(state, depth):
        bucket = state.buckets[index]
        if cursor < passed + bucket.size:
            return state.columns[state.answers[bucket.start + cursor - passed]], cursor + 1
        passed += bucket.size
    if cursor == passed and best > 1 + TIE:
        return _best_estimated(state, depth), cursor + 1
    guess = cursor - passed - 1
    while best > 1 + TIE and guess < len(state.by_guess):
        value = _split_hash(state, depth, guess)
        mark = scramble(value + search)
        if value and state.tried[mark & len(state.tried) - 1] != mark:
            state.tried[mark & len(state.tried) - 1] = mark
            return guess, passed + guess + 2
        guess += 1
    return wide(-1), cursor


@inner
def play_out(state: State, depth: int, manner: int, guess: int, beta: float) -> float:
    """The expected misses when `guess` is played, and then those chosen in this manner. With -1,
    the first is so chosen too, and left in the frame. A guess that is given may be abandoned once
    it reaches `beta`."""
    frame = state.frames[depth]
    if guess < 0:
        guess = frame.guess = known_answer(state, depth)
    if guess >= 0:
        # Each miss is counted at once where it is certain, so that `beta` is reached sooner.
        is_sure = not split(state, depth, guess)
        misses, share = 1.0 * is_sure, 1 / frame.weight
        while misses < beta:
            weight = enter(state, depth + 1, state.digits[depth, : frame.open])
            if weight > 0:
                later = 1.0 * (not is_sure and state.frames[depth + 1].open == frame.open)
                if extent(state, depth + 1)[0]:
                    later += play_out(state, depth + 1, manner, wide(-1), NEVER)
                misses += weight * share * later
            if not next_reply(state, depth):
                break
        return misses
    key = frame.key + manner
    entry = state.table[key & len(state.table) - 1]
    if entry.key == key:
        frame.guess = entry.guess
        return float(entry.misses)
    if manner == GREEDY:
        choice = _best_estimated(state, depth)
        best = play_out(state, depth, manner, choice, NEVER)
    else:
        state.searches[0] += 1
        best, choice, cursor, search = NEVER, -1, wide(0), scramble(state.searches[0])
        while not atomic_load(state.stop, 0):
            guess, cursor = _next_guess(state, depth, cursor, best, search)
            if guess < 0:
                break
            misses = play_out(state, depth, manner, guess, best - TIE)
            if misses < best - TIE:
                best, choice = misses, guess
    frame.guess = choice
    if not atomic_load(state.stop, 0):
        entry.key, entry.misses, entry.guess = key, best, choice
    return best
