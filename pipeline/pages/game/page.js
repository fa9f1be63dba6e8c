// The course of a game, whether a person plays it or the strategy's tree does.

const SOLVER_PAUSE_MS = 700;
const words = new Set([...game.answers, ...game.otherGuesses]);

let answer, turns, typed, solverTimer;

const drawAnswer = () => game.answers[Math.floor(Math.random() * game.answers.length)];
const isSolved = () => turns.at(-1)?.guess === answer;
const guessCount = () => `${turns.length} guess${turns.length > 1 ? "es" : ""}`;

function draw(isFresh = false) {
  drawBoard(turns, typed, isFresh);
  colourKeys(turns);
}

function start(hidden, isForPerson = true) {
  clearTimeout(solverTimer);
  [answer, turns, typed] = [hidden, [], isForPerson ? [] : null];
  part("solve").disabled = !isForPerson;
  say(isForPerson ? "" : `${game.strategy} is playing…`);
  draw();
}

function play(guess) {
  turns.push({ guess, reply: tiles(guess, answer) });
}

function refusal(word) {
  if (typed.length < Math.min(...game.answerLengths) && !words.has(word)) return "Too few letters.";
  if (!words.has(word)) return `${spell(word)} is not in the word list.`;
  const reason = objection(word, turns, game.mode, spell);
  return reason && `In ${game.mode} mode, ${reason}.`;
}

function outcome() {
  if (isSolved()) return `You won in ${guessCount()}.`;
  if (turns.length === game.limit) return `Out of guesses. The answer was ${spell(answer)}.`;
  return /^G+$/.test(turns.at(-1).reply) ? "All green, but the answer is longer." : "";
}

function submit() {
  const literal = typed.join("");
  const word = words.has(literal) ? literal : literal.replace(/σ$/, "ς"); // both keys show Σ
  const reason = refusal(word);
  if (reason) return say(reason);
  play(word);
  typed = isSolved() || turns.length === game.limit ? null : [];
  say(outcome());
  draw(true);
}

function symbolFor(key) {
  const lower = key.toLowerCase();
  const folded = game.foldAccents ? lower.normalize("NFD").replace(/\p{M}/gu, "") : lower;
  return [key, lower, folded].find((symbol) => Object.hasOwn(game.capitals, symbol));
}

function press(key) {
  if (!typed) return;
  if (key === "Enter") return submit();
  if (key === "Backspace") typed.pop();
  else if (typed.length < game.width) typed.push(symbolFor(key));
  say("");
  draw();
}

// The tree sees only the replies. Like any strategy, it plays on past the limit until it wins.
function solveFrom(node) {
  const [guess, , branches] = game.nodes[node];
  play(guess);
  draw(true);
  if (!isSolved()) {
    solverTimer = setTimeout(solveFrom, SOLVER_PAUSE_MS, branches[turns.at(-1).reply]);
    return;
  }
  const lateness = turns.length > (game.limit ?? Infinity) ? `, past the limit of ${game.limit}` : "";
  say(`${game.strategy} found ${spell(answer)} in ${guessCount()}${lateness}.`);
  part("solve").disabled = false;
}

function onKeyDown(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isForButton = event.key === "Enter" && event.target.closest("button");
  if (isShortcut || isForButton) return;
  if (["Enter", "Backspace"].includes(event.key) || symbolFor(event.key)) {
    event.preventDefault();
    document.activeElement.blur(); // so that the Enter to come submits the word
    press(event.key);
  }
}

function onClick(event) {
  const button = event.target.closest("button");
  if (button?.matches(".key")) press(button.value);
  if (event.detail) button?.blur(); // a pointer leaves no focus behind for Enter to act on
}

buildPage();
document.addEventListener("keydown", onKeyDown);
document.addEventListener("click", onClick);
part("theme").addEventListener("click", switchTheme);
part("new").addEventListener("click", () => start(drawAnswer()));
part("solve").addEventListener("click", () => {
  start(answer, false);
  solveFrom(0);
});
start(game.firstAnswer ?? drawAnswer());
