// A decision tree to click through. A game is [guess, reply, guess, reply, ..., answer], and a
// place in the tree is the part of a game that has been played, up to a reply.

const BRANCHES_SHOWN = 20;
const ANSWERS_SHOWN = 40;
const TILE_NAMES = { G: "green", Y: "yellow", B: "grey" };

function treeSection({ trees, trees_left_out: leftOut }) {
  if (!trees.length) return null;
  const walk = box("walk"),
    finder = element("input", { type: "search", autocapitalize: "none" });
  const open = (tree) => {
    const games = tree.games.map((game) => game.split(" "));
    const earlier = tree.after
      .split(" ")
      .filter(Boolean)
      .flatMap((turn) => turn.split(/:(?=[BYG]+$)/));
    const visit = (played) => walk.replaceChildren(...treePlace(games, earlier, played, step));
    const step = (played) => {
      finder.value = "";
      visit(played);
      walk.querySelector(".status").focus({ preventScroll: true }); // the button clicked has gone
      walk.querySelector(".board").scrollIntoView({ block: "nearest" });
    };
    finder.oninput = () => {
      const word = finder.value.trim().toLowerCase().normalize();
      const game = games.find((game) => game.at(-1) === word);
      if (game || !word) visit(game?.slice(0, -1) ?? []);
      else walk.replaceChildren(note(`“${word}” is not an answer in this tree.`));
    };
    finder.oninput();
  };
  const made = section(
    "tree",
    "Decision tree",
    "Choose a reply to see what is played next, or type an answer to see its game." +
      (leftOut
        ? ` To keep this page small, the worst ${count(leftOut, "tree is", "trees are")} left out.`
        : ""),
    box(
      "controls",
      menu(
        "Tree",
        trees.map((tree) => [tree.label, tree]),
        open,
      ),
      element("label", {}, "Answer", finder),
    ),
    tileLegend(),
    walk,
  );
  made.className = "wide";
  return made;
}

// The board so far, and the replies that can come next. `earlier` turns precede the tree's root.
function treePlace(games, earlier, played, step) {
  const left = games.filter((game) => played.every((part, i) => game[i] === part));
  const guess = left[0][played.length],
    turns = [...earlier, ...played];
  const isWon = left.length === 1 && left[0].length === played.length + 1;
  const board = box(
    "board",
    turns.flatMap((word, i) => (i % 2 ? [] : tiles(word, turns[i + 1]))),
    tiles(guess, isWon ? "G".repeat([...guess].length) : null),
    box(
      "controls",
      Object.assign(
        button(() => step(played.slice(0, -2)), "Back"),
        { disabled: !played.length },
      ),
      Object.assign(
        button(() => step([]), "Start again"),
        { disabled: !played.length },
      ),
    ),
  );
  const status = element(
    "p",
    { className: "status", tabIndex: -1 },
    isWon
      ? `Solved: ${guess} in ${count(turns.length / 2 + 1, "guess", "guesses")}.`
      : outlook(left, played),
  );
  return [board, box("", status, !isWon && branches(left, played, step))];
}

function outlook(left, played) {
  const guess = left[0][played.length],
    answers = left.map((game) => game.at(-1));
  const toCome = left.reduce((sum, game) => sum + (game.length - played.length + 1) / 2, 0);
  const named = answers.length <= ANSWERS_SHOWN ? ` (${answers.join(", ")})` : "";
  return (
    `${count(left.length, "answer")} left${named}. ` +
    `Play ${guess}${answers.includes(guess) ? ", which may win" : ""}: ` +
    `${average(toCome / left.length)} guesses to go on average.`
  );
}

function branches(left, played, step) {
  const depth = played.length,
    guess = left[0][depth],
    grid = box("branches");
  const buckets = Map.groupBy(
    left.filter((game) => game.length > depth + 1),
    (game) => game[depth + 1],
  );
  const branch = ([reply, games]) =>
    button(
      () => step([...played, guess, reply]),
      tiles(guess, reply),
      element("small", {}, `${whole(games.length)} left → ${games[0][depth + 2]}`),
    );
  const largestFirst = [...buckets].sort(([, a], [, b]) => b.length - a.length);
  return [
    grid,
    expander(largestFirst, BRANCHES_SHOWN, (shown) => grid.replaceChildren(...shown.map(branch))),
  ];
}

// Without a reply, the guess that is about to be played.
function tiles(word, reply) {
  const tile = (letter, i) =>
    element("span", { className: `tile ${reply?.[i] ?? "open"}` }, capital(letter));
  const ariaLabel = reply
    ? `${word}: ${[...reply].map((code) => TILE_NAMES[code]).join(", ")}`
    : word;
  return element("span", { className: "tiles", role: "img", ariaLabel }, [...word].map(tile));
}

// ß would become SS.
const capital = (letter) =>
  letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter;

function tileLegend() {
  const meanings = { G: "in place", Y: "elsewhere", B: "absent" };
  return box(
    "legend",
    Object.entries(meanings).map(([code, text]) => element("span", {}, tiles("a", code), text)),
  );
}
