// A decision tree to click through.

const BRANCHES_SHOWN = 20;
const ANSWERS_SHOWN = 40;
const TILE_NAMES = { G: "green", Y: "yellow", B: "grey" };

// Each node with its parent, the reply that leads to it, its answers and their guesses to come.
function linked(nodes) {
  const tree = nodes.map(([guess, wins]) => ({ guess, wins }));
  for (let i = nodes.length - 1; i >= 0; i--) {
    const parent = tree[i];
    parent.children = Object.entries(nodes[i][2]).map(([reply, number]) =>
      Object.assign(tree[number], { parent, reply }),
    );
    parent.answers = parent.children.flatMap((child) => child.answers);
    if (parent.wins) parent.answers.push(parent.guess);
    parent.total = parent.children.reduce((sum, { total }) => sum + total, parent.answers.length);
  }
  return tree;
}

const turnsTo = ({ parent, reply }) => (parent ? [...turnsTo(parent), [parent.guess, reply]] : []);

function treeSection({ trees, trees_left_out: leftOut }) {
  if (!trees.length) return null;
  const walk = box("walk"),
    finder = element("input", { type: "search", autocapitalize: "none" });
  const open = (tree) => {
    const nodes = linked(tree.nodes);
    const earlier = tree.after
      .split(" ")
      .filter(Boolean)
      .map((turn) => turn.split(/:(?=[BYG]+$)/));
    const visit = (node) => walk.replaceChildren(...treePlace(node ?? nodes[0], earlier, step));
    const step = (node) => {
      finder.value = "";
      visit(node);
      walk.querySelector(".status").focus({ preventScroll: true }); // the button clicked has gone
      walk.querySelector(".board").scrollIntoView({ block: "nearest" });
    };
    finder.oninput = () => {
      const word = finder.value.trim().toLowerCase().normalize();
      const found = nodes.find((node) => node.wins && node.guess === word);
      if (found || !word) visit(found);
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
function treePlace(node, earlier, step) {
  const turns = [...earlier, ...turnsTo(node)],
    isWon = !node.children.length;
  const back = (to, text) => Object.assign(button(() => step(to), text), { disabled: !node.parent });
  const board = box(
    "board",
    turns.map((turn) => tiles(...turn)),
    tiles(node.guess, isWon ? "G".repeat([...node.guess].length) : null),
    box("controls", back(node.parent, "Back"), back(null, "Start again")),
  );
  const status = element(
    "p",
    { className: "status", tabIndex: -1 },
    isWon ? `Solved: ${node.guess} in ${count(turns.length + 1, "guess", "guesses")}.` : outlook(node),
  );
  return [board, box("", status, !isWon && branches(node, step))];
}

function outlook({ guess, wins, answers, total }) {
  const named = answers.length <= ANSWERS_SHOWN ? ` (${[...answers].sort().join(", ")})` : "";
  return (
    `${count(answers.length, "answer")} left${named}. ` +
    `Play ${guess}${wins ? ", which may win" : ""}: ` +
    `${average(total / answers.length)} guesses to go on average.`
  );
}

function branches({ guess, children }, step) {
  const grid = box("branches");
  const branch = (child) =>
    button(
      () => step(child),
      tiles(guess, child.reply),
      element("small", {}, `${whole(child.answers.length)} left → ${child.guess}`),
    );
  const largestFirst = [...children].sort((a, b) => b.answers.length - a.answers.length);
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
