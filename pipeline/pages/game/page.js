// The course of a game, whether a person plays it or the strategy's tree does.

const SOLVER_PAUSE_MS = 700;
const words = new Set(game.words);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

// Keys go to a field that is out of sight, since only a field gets dead keys and input methods.
const entry = part("entry");

// What a reload keeps. `dealt` has the answers so far, and the current one last.
let state = { page: game.id, dealt: [], turns: [], isWatched: false, theme: null };
let solverTimer;

const last = (list) => list[list.length - 1];
const answer = () => last(state.dealt);
const isSolved = () => last(state.turns)?.guess === answer();
const isOpen = () => !state.isWatched && !isSolved() && state.turns.length !== game.limit;
const typed = () => [...normalise(entry.value, game.spelling)];
const guessCount = () => `${state.turns.length} guess${state.turns.length > 1 ? "es" : ""}`;

function change(changes) {
  state = { ...state, ...changes };
  history.replaceState(state, "");
}

function draw(isFresh = false) {
  drawBoard(state.turns, isOpen() ? typed() : null, isFresh);
  colourKeys(state.turns);
  part("solve").disabled = state.isWatched && !isSolved();
}

// By weight, and no answer again until all have had their turn.
function deal() {
  const isSpent = game.dealable.every(([word]) => state.dealt.includes(word));
  const dealt = isSpent ? [answer()] : state.dealt;
  const fresh = game.dealable.filter(([word]) => !dealt.includes(word));
  let mark = Math.random() * fresh.reduce((sum, [, weight]) => sum + weight, 0);
  const [word] = fresh.find(([, weight]) => (mark -= weight) < 0) ?? game.dealable[0];
  return [...dealt, word];
}

function start(changes) {
  clearTimeout(solverTimer);
  change({ turns: [], isWatched: false, ...changes });
  entry.value = "";
  say(status());
  draw();
  if (state.isWatched) solveFrom(0);
}

function play(guess) {
  change({ turns: [...state.turns, { guess, reply: tiles(guess, answer()) }] });
  entry.value = "";
  say(status());
  draw(true);
}

function status() {
  if (state.isWatched) {
    if (!isSolved()) return `${game.strategy} is playing…`;
    const isLate = state.turns.length > (game.limit ?? Infinity);
    const lateness = isLate ? `, past the limit of ${game.limit}` : "";
    return `${game.strategy} found ${spell(answer())} in ${guessCount()}${lateness}.`;
  }
  if (isSolved()) return `You won in ${guessCount()}.`;
  if (!isOpen()) return `Out of guesses. The answer was ${spell(answer())}.`;
  return /^G+$/.test(last(state.turns)?.reply) ? "All green, but the answer is longer." : "";
}

function foreignSymbol() {
  const symbol = typed().find((one) => !alphabet.has(one));
  return symbol ? `“${spell(symbol)}” is not one of this game’s ${game.symbolName}s.` : "";
}

function refusal(word) {
  if (words.has(word)) {
    const reason = objection(word, state.turns, game.mode, spell, game.symbolName);
    return reason && `In ${game.mode} mode, ${reason}.`;
  }
  if (typed().length < game.answerLengths[0]) return `Too few ${game.symbolName}s.`;
  return `${spell(word)} is not in the ${game.symbolName === "letter" ? "word " : ""}list.`;
}

function submit() {
  if (!isOpen()) return;
  const word = typed().join("");
  const reason = foreignSymbol() || refusal(word);
  if (reason) say(reason);
  else play(word);
}

function onInput(event) {
  if (event?.isComposing) return;
  entry.value = isOpen() ? typed().slice(0, game.width).join("") : "";
  if (!isOpen()) return;
  say(foreignSymbol());
  draw();
}

function tap(key) {
  if (key === "Enter") return submit();
  entry.value = key === "Backspace" ? typed().slice(0, -1).join("") : entry.value + key;
  onInput();
}

// The tree sees only the replies. Like any strategy, it plays on past the limit until it wins.
function solveFrom(node) {
  const [guess, , branches] = game.nodes[node];
  play(guess);
  const next = branches[last(state.turns).reply];
  if (!isSolved()) solverTimer = setTimeout(solveFrom, SOLVER_PAUSE_MS, next);
}

function mayGiveUp(purpose) {
  return !isOpen() || !state.turns.length || confirm(`Give up this game and ${purpose}?`);
}

function onKeyDown(event) {
  const isOnButton = event.target.closest("button") && ["Enter", " "].includes(event.key);
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (event.isComposing || isOnButton || isShortcut || ["Tab", "Shift"].includes(event.key)) return;
  if (event.key === "Enter") return submit();
  entry.focus({ preventScroll: true });
  entry.setSelectionRange(entry.value.length, entry.value.length);
}

// A pointer leaves no focus on a button for Enter to act on. A phone needs none in the field.
function restFocus() {
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
  else entry.focus({ preventScroll: true });
}

function showTheme() {
  document.documentElement.dataset.theme = state.theme ?? (prefersDark.matches ? "dark" : "light");
}

const ACTIONS = {
  new: () => mayGiveUp("start a new one") && start({ dealt: deal() }),
  solve: () => mayGiveUp("watch it being solved") && start({ isWatched: true }),
  theme: () => {
    change({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" });
    showTheme();
  },
};

function onClick(event) {
  const button = event.target.closest("button");
  if (button?.matches(".key")) tap(button.value);
  else if (button) ACTIONS[button.id]();
  if (event.detail) restFocus();
}

buildPage();
document.addEventListener("keydown", onKeyDown);
document.addEventListener("click", onClick);
entry.addEventListener("input", onInput);
entry.addEventListener("compositionend", onInput);
prefersDark.onchange = showTheme;

if (history.state?.page === game.id) state = history.state;
else change({ dealt: game.firstAnswer ? [game.firstAnswer] : deal() });
showTheme();
start(state.isWatched ? { isWatched: true } : state);
restFocus();
