"""Write data/four-letter-extra.txt: the ordinary words that data/four-letter.txt lacks."""

import re

from lexicon import AMERICAN, DATA, OFFENSIVE, read_scowl, read_words

LARGEST_SIZE = 70  # beyond it come words that only word games know


def main() -> None:
    sizes = read_scowl("words", spellings=(*AMERICAN, "british"))
    words = {word for word, size in sizes.items() if size <= LARGEST_SIZE}
    words -= read_words(DATA / "four-letter.txt") | read_words(OFFENSIVE)
    lines = [f"{word}\n" for word in sorted(words) if re.fullmatch("[a-z]{4}", word)]
    (DATA / "four-letter-extra.txt").write_text("".join(lines), newline="\n")
    print(f"{len(lines):,} words")


if __name__ == "__main__":
    main()
