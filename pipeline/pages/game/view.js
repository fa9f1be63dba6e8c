// Drawing the board and the keyboard. Words only ever enter the page as text.

const game = JSON.parse(document.getElementById("game").textContent);
const MEANINGS = { G: "right place", Y: "elsewhere", B: "absent" };
const ROWS_IN_VIEW = Math.min(game.limit ?? 6, 8);

const part = (id) => document.getElementById(id);
const spell = (word) => [...word].map((symbol) => game.capitals[symbol]).join("");
const say = (message) => (part("message").textContent = message);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter((child) => child !== ""));
  return made;
}

function colour(target, symbol, tile) {
  if (tile) target.dataset.tile = tile;
  else delete target.dataset.tile;
  target.ariaLabel = tile ? `${symbol}, ${MEANINGS[tile]}` : symbol;
}

// Every row is as wide as the longest word, so that nothing shows the answer's length.
function boardRow(symbols, reply = "") {
  const row = element("div", reply ? "row played" : "row");
  for (let place = 0; place < game.width; place++) {
    const tile = row.appendChild(element("div", "tile", spell(symbols[place] ?? "")));
    tile.style.setProperty("--place", place);
    if (symbols[place]) {
      tile.role = "img";
      colour(tile, symbols[place], reply[place]);
    }
  }
  return row;
}

// `typed` is null when no more is to be typed.
function drawBoard(turns, typed, isFresh) {
  const rows = turns.map(({ guess, reply }) => boardRow([...guess], reply));
  if (isFresh) rows.at(-1).classList.add("fresh");
  if (typed) rows.push(boardRow(typed));
  while (rows.length < ROWS_IN_VIEW) rows.push(boardRow([]));
  part("board").replaceChildren(...rows);
  part("board").scrollTop = part("board").scrollHeight;
}

function colourKeys(turns) {
  const shown = turns.flatMap(({ guess, reply }) => [...guess].map((s, i) => s + reply[i]));
  for (const key of part("keyboard").querySelectorAll(".key:not(.wide)")) {
    colour(key, key.value, [..."GYB"].find((tile) => shown.includes(key.value + tile)));
  }
}

function keyButton(value, label, className) {
  const button = element("button", className, label);
  return Object.assign(button, { type: "button", value, ariaLabel: value });
}

function buildKeyboard() {
  const rows = game.keyboard.map((symbols) =>
    element("div", "row", ...symbols.map((symbol) => keyButton(symbol, spell(symbol), "key"))),
  );
  if (game.keyboard.at(-1).length > 7) rows.push(element("div", "row"));
  rows.at(-1).prepend(keyButton("Enter", "Enter", "key wide"));
  rows.at(-1).append(keyButton("Backspace", "⌫", "key wide"));
  part("keyboard").append(...rows);
}

function describeRules() {
  const lengths = new Intl.ListFormat("en", { type: "disjunction" });
  const letters = `${lengths.format(game.answerLengths.map(String))} letters`;
  const limit = game.limit ? `${game.limit} guess${game.limit > 1 ? "es" : ""}` : "no guess limit";
  return [letters, limit, ...(game.mode === "normal" ? [] : [`${game.mode} mode`])].join(" · ");
}

function buildPage() {
  part("rules").textContent = describeRules();
  part("solve").title = `Watch ${game.strategy} solve this word`;
  part("board").dir = game.rightToLeft ? "rtl" : "ltr";
  part("board").style.setProperty("--columns", game.width);
  part("board").style.setProperty("--rows", ROWS_IN_VIEW);
  buildKeyboard();
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
}
