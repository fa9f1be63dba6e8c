// Drawing several boards. They share one row to type in, and each key speaks for all of them.

const BOARD_ROWS = Math.min(game.limit ?? game.boards + 5, 9);
const SMALLEST_LETTER = 10; // pixels
const [LETTER_BY_WIDTH, LETTER_BY_HEIGHT] = [0.82, 0.68]; // of its tile
const [TILE_GAP, BOARD_GAP, TYPING_HEIGHT] = [1, 6, 36];
const MOST_STRIPES = 8; // on a key; more would be too thin to see
const STRIPES = { G: "var(--green)", Y: "var(--yellow)", B: "var(--grey)" };

function progress(made, open) {
  const guess = `Guess ${made + 1}${game.limit ? ` of ${game.limit}` : ""}`;
  return `${guess} · ${open} board${open > 1 ? "s" : ""} to go`;
}

// `freshTurn` is the number of the turn just played, if one was. Where the boards have to scroll,
// one that is won keeps only its answer.
function drawSeveral(boards, typed, freshTurn) {
  const drawn = boards.map(({ turns, isWon }, i) => {
    const rows = turns.map(({ guess, reply }) => boardRow([...guess], reply));
    rows[freshTurn - 1]?.classList.add("fresh");
    while (rows.length < BOARD_ROWS) rows.push(boardRow([]));
    const board = element("div", isWon ? "board won" : "board", ...rows);
    return Object.assign(board, { role: "group", ariaLabel: `Board ${i + 1}${isWon ? ", won" : ""}` });
  });
  const typing = Object.assign(boardRow(typed ?? []), { id: "typing" });
  typing.children[typed?.length]?.classList.add("next");
  const { scrollTop } = part("board");
  part("board").replaceChildren(element("div", "boards", ...drawn), ...(typed ? [typing] : []));
  part("board").scrollTop = scrollTop;
  stripeKeys(boards);
}

// A stripe for each board in turn, until it is won. A symbol that no open board has is greyed.
function stripeKeys(boards) {
  const open = boards.filter((board) => !board.isWon);
  colourKeys(open.flatMap((board) => board.turns));
  if (boards.length > MOST_STRIPES) return;
  const best = boards.map(({ turns, isWon }) => bestTiles(isWon ? [] : turns));
  for (const key of symbolKeys()) {
    const shown = best.map((tileOf) => tileOf(key.value));
    const width = 100 / shown.length;
    const stripes = shown.map((tile, i) => `${STRIPES[tile] ?? "#0000"} 0 ${(i + 1) * width}%`);
    const isTelling = shown.some((tile) => tile && tile !== "B");
    key.style.setProperty("--stripes", isTelling ? `linear-gradient(90deg, ${stripes})` : "none");
    if (!isTelling) continue;
    delete key.dataset.tile;
    const meanings = shown.flatMap((tile, i) => (tile ? `board ${i + 1} ${MEANINGS[tile]}` : []));
    key.ariaLabel = [key.value, ...meanings].join(", ");
  }
}

// As many across as makes the letters largest. If they would be too small, the boards scroll.
function fitSeveral() {
  const { offsetWidth, offsetHeight, style, classList } = part("board");
  const layout = (across) => {
    const down = Math.ceil(game.boards / across);
    const wide = (offsetWidth / across - BOARD_GAP) / game.width - TILE_GAP;
    const high = ((offsetHeight - TYPING_HEIGHT) / down - BOARD_GAP) / BOARD_ROWS - TILE_GAP;
    return { across, wide, high, letter: Math.min(wide * LETTER_BY_WIDTH, high * LETTER_BY_HEIGHT) };
  };
  const best = Array.from({ length: game.boards }, (_, i) => layout(i + 1))
    .filter(({ across, wide }) => across === 1 || wide * LETTER_BY_WIDTH >= SMALLEST_LETTER)
    .reduce((one, next) => (next.letter > one.letter ? next : one));
  const scrolls = best.letter < SMALLEST_LETTER;
  const size = Math.floor(Math.min(scrolls ? 20 : best.high, 1.4 * best.wide, LARGEST_TILE));
  const wide = Math.floor(Math.min(best.wide, 1.6 * size));
  const letter = Math.min(wide * LETTER_BY_WIDTH, size * LETTER_BY_HEIGHT);
  const lengths = { size, wide, letter, gap: TILE_GAP };
  for (const [name, length] of Object.entries(lengths)) style.setProperty(`--${name}`, `${length}px`);
  style.setProperty("--across", best.across);
  classList.toggle("scrolls", scrolls);
}
