// Drawing the board and the keyboard. Words only ever enter the page as text.

const game = JSON.parse(document.getElementById("game").textContent);
const alphabet = new Set(game.keyboard.flat());
const MEANINGS = { G: "right place", Y: "elsewhere", B: "absent" };
const ROWS_IN_VIEW = Math.min(game.limit ?? 6, 8);
const LARGEST_TILE = 62;
const GAP = 4;

const part = (id) => document.getElementById(id);
const spell = (word) => [...word].map((symbol) => capital(symbol, game.spelling)).join("");
const say = (message) => (part("message").textContent = isolated(message));
const usualDirection = direction(game.words[game.words.length >> 1]);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter((child) => child !== ""));
  return made;
}

function colour(target, symbol, tile) {
  if (tile) target.dataset.tile = tile;
  else delete target.dataset.tile;
  target.setAttribute("aria-label", tile ? `${symbol}, ${MEANINGS[tile]}` : symbol);
}

// Every row is as wide as the longest word, so that nothing shows the answer's length.
function boardRow(symbols, reply = "") {
  const row = element("div", reply ? "row played" : "row");
  row.dir = symbols.length ? direction(symbols.join("")) : usualDirection;
  for (let place = 0; place < game.width; place++) {
    const tile = row.appendChild(element("div", "tile", spell(symbols[place] ?? "")));
    tile.style.setProperty("--place", place);
    if (symbols[place]) {
      tile.setAttribute("role", "img");
      tile.classList.toggle("foreign", !alphabet.has(symbols[place]));
      colour(tile, symbols[place], reply[place]);
    }
  }
  return row;
}

// `typed` is null when no more is to be typed.
function drawOne(turns, typed, isFresh) {
  const rows = turns.map(({ guess, reply }) => boardRow([...guess], reply));
  if (isFresh) rows[rows.length - 1].classList.add("fresh");
  if (typed) {
    rows.push(boardRow(typed));
    rows[turns.length].children[typed.length]?.classList.add("next");
  }
  while (rows.length < ROWS_IN_VIEW) rows.push(boardRow([]));
  part("board").replaceChildren(...rows);
  part("board").scrollTop = part("board").scrollHeight;
  colourKeys(turns);
}

// Tiles are as large as the board has room for; the rows of a long game scroll.
function fitBoard() {
  const { offsetWidth, offsetHeight, style } = part("board");
  const room = Math.min(offsetWidth / game.width, offsetHeight / ROWS_IN_VIEW) - GAP;
  style.setProperty("--size", `${Math.floor(Math.min(room, LARGEST_TILE))}px`);
}

const symbolKeys = () => part("keyboard").querySelectorAll(".key:not(.wide)");

// For a symbol, the best tile that it has shown in these turns.
function bestTiles(turns) {
  const shown = new Set(turns.flatMap(({ guess, reply }) => [...guess].map((s, i) => s + reply[i])));
  return (symbol) => [..."GYB"].find((tile) => shown.has(symbol + tile));
}

function colourKeys(turns) {
  const best = bestTiles(turns);
  for (const key of symbolKeys()) colour(key, key.value, best(key.value));
}

function keyButton(value, label, className) {
  const button = element("button", className, label);
  button.setAttribute("aria-label", value);
  return Object.assign(button, { type: "button", value });
}

function buildKeyboard() {
  const rows = game.keyboard.map((symbols) => {
    const keys = symbols.map((symbol) => keyButton(symbol, spell(symbol), "key"));
    return Object.assign(element("div", "row", ...keys), { dir: direction(symbols.join("")) });
  });
  if (rows[rows.length - 1].children.length > 7) rows.push(element("div", "row"));
  const bottom = rows[rows.length - 1];
  bottom.prepend(keyButton("Enter", "Enter", "key wide"));
  bottom.append(keyButton("Backspace", usualDirection === "rtl" ? "⌦" : "⌫", "key wide"));
  part("keyboard").append(...rows);
}

function describeRules() {
  const symbols = `${game.answerLengths.join(" or ")} ${game.symbolName}s`;
  const limit = game.limit ? `${game.limit} guess${game.limit > 1 ? "es" : ""}` : "no guess limit";
  const boards = game.boards > 1 ? [`${game.boards} boards`] : [];
  return [...boards, symbols, limit, ...(game.mode === "normal" ? [] : [`${game.mode} mode`])].join(" · ");
}

function buildPage(fit) {
  part("rules").textContent = describeRules();
  part("solve").title = `Watch ${game.strategy} play this game`;
  part("board").style.setProperty("--gap", `${GAP}px`);
  buildKeyboard();
  part("board").classList.toggle("several", game.boards > 1);
  fit();
  new ResizeObserver(fit).observe(part("board"), { box: "border-box" });
}
