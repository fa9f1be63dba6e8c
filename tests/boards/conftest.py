import pytest

import wordlab


@pytest.fixture(scope="session")
def small_game(small_lists):
    """116 answers and about 500 guesses, on so many boards."""
    return lambda boards, **more: wordlab.load_game(
        answers=small_lists[1], guesses=small_lists[3], boards=boards, **more
    )
