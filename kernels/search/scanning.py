"""The one-step bound of a position: the best score that any legal guess reaches there."""

import numpy as np

from wordlab.kernels.clues import ANYTHING, write_clue
from wordlab.kernels.jit import Array, inline, inner, wide
from wordlab.kernels.lanes import LANES, bits, peak, spread
from wordlab.kernels.machine import lowest_bit
from wordlab.kernels.search.bounds import score_bound, score_needed
from wordlab.kernels.search.ceilings import inherited, next_block, top_ceiling
from wordlab.kernels.search.counting import count_block, count_lane
from wordlab.kernels.search.state import IMPOSSIBLE, SCANNED, SOLVED, Search, answers_of
from wordlab.kernels.search.traits import new_traits

# Sizes of buckets. They change the order of the work, and never its result.
FEW = 24  # up to here, the answers are tried as guesses before the other words
MANY = 64  # from here on, the guesses with the highest ceilings are counted first


@inner
def scan(search: Search, depth: int, bucket: np.record, beta: int) -> None:
    """Raise the bucket's total to the least `score_bound` of any legal guess, or to `beta`.

    Some guess must be played, so the least bound holds for the position. With two guesses left,
    only a guess that tells all the answers apart will do. The bound is the exact total if its guess
    leaves at most one pair together, since `size_bound` is exact for every branch then.
    """
    size, answers, rule = bucket.size, answers_of(search, depth, bucket), search.control[0].rule
    search.control[0].work += size
    if depth and rule != ANYTHING:
        write_clue(search.clue, search.letters, search.frames[depth].guess, bucket.reply, rule)
    last_chance = bucket.left == 2
    need = size if last_chance else score_needed(size, beta)
    score, guess, could_win = 0, 0, False
    # The second pass has only to beat the first, so the likelier winner goes first. In a small
    # bucket that is one of its answers, and in a large one some other word.
    for among_answers in (size <= FEW, size > FEW):
        mark = max(need + (last_chance & among_answers), score + 1)
        if among_answers:
            better, candidate = _best_answer(search, depth, answers, mark)
        else:
            better, candidate = _most_buckets(search, depth, answers, mark)
        if better:
            score, guess, could_win = better, candidate, among_answers
    if score:
        bucket.total, bucket.choice = max(bucket.total, score_bound(size, score)), guess
        bucket.stage = SOLVED if score - could_win >= size - 1 else SCANNED
    else:
        bucket.total = IMPOSSIBLE if last_chance else beta


@inline
def _best_answer(search: Search, depth: int, answers: Array, need: int) -> tuple[int, int]:
    """The best score among the answers themselves, and that guess; 0 if below `need`.

    An answer scores its branches plus two, so one with a ceiling below `need` − 2 is skipped.
    """
    score, guess, traits = 0, 0, new_traits(search, depth, answers)
    for answer in answers:
        if need > len(answers) + 1:
            break
        column = wide(search.columns[answer])
        block, lane, branches_needed = column // LANES, column % LANES, need - 2
        if search.ceilings[depth, block, lane] < branches_needed:
            continue
        if bits(inherited(search, depth, block, traits) >= branches_needed) >> lane & 1:
            buckets = count_lane(search, block, lane, answers, need - 1)
            if buckets + 1 >= need:
                score, guess, need = buckets + 1, column, buckets + 2
    return score, guess


@inline
def _most_buckets(search: Search, depth: int, answers: Array, need: int) -> tuple[int, int]:
    """The most buckets of any legal guess that is not an answer, and that guess; 0 if below `need`.

    An answer may be returned too, but then `_best_answer` scores it higher.
    """
    most, guess, traits = 0, 0, new_traits(search, depth, answers)
    # Each better guess raises `need`, and guesses whose ceilings are below it are never counted.
    # So a first pass looks for a good guess among those within an eighth of the highest ceiling.
    head_start = top_ceiling(search, depth, traits) * 7 // 8 if len(answers) >= MANY else 0
    for cut in (head_start, 0):
        place = block = lanes = wide(0)
        while need <= len(answers):
            place, upcoming, upcoming_lanes = next_block(
                search, depth, place, traits, max(need, cut)
            )
            if lanes:
                counts = count_block(search, block, lanes, answers, need, upcoming)
                if bits(counts >= need) & lanes:
                    most = peak(counts & spread(lanes, search.rows))
                    guess, need = block * LANES + lowest_bit(bits(counts == most) & lanes), most + 1
            block, lanes = upcoming, upcoming_lanes
            if not lanes:
                break
        if cut <= need:  # then every guess whose ceiling reaches `need` has been counted
            break
    return most, guess
