// Words, as both pages read and write them.

const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const ACCENTS = /[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]/g;

// As model/spelling.py does. `letters` has the letter for each symbol that `--letters` names.
function normalise(text, { foldAccents, letters }) {
  const named = new Map(Object.entries(letters));
  const spelt = (symbol) => {
    const forms = [symbol, lowered(symbol, false), lowered(symbol, foldAccents)];
    return forms.map((form) => named.get(form)).find(Boolean) ?? forms[2];
  };
  const composed = text.replace(INVISIBLE, "").normalize().trim();
  if (!named.size) return lowered(composed, foldAccents).trim();
  return [...composed].map(spelt).join("").normalize();
}

function lowered(text, foldAccents) {
  const lower = text.toLowerCase().replace(/ς/g, "σ");
  const folded = foldAccents ? lower.normalize("NFD").replace(ACCENTS, "") : lower;
  return folded.replace(/i\u0307+/g, "i").normalize();
}

// As game/keyboard.py does.
function capital(symbol, { letters }) {
  const upper = symbol.toUpperCase();
  if ((letters[upper] ?? symbol) === symbol) return [...upper].length === 1 ? upper : symbol;
  const isCapital = (other) => letters[other] === symbol && other !== other.toLowerCase();
  return Object.keys(letters).find(isCapital) ?? symbol;
}

// A letter from one of the blocks that Unicode sets aside for right-to-left scripts.
const LEFTWARD = String.raw`(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const LEFTWARD_START = new RegExp(String.raw`^\P{L}*${LEFTWARD}`, "u");
const LEFTWARD_WORD = new RegExp(String.raw`${LEFTWARD}(?:${LEFTWARD}|[\p{M}\u200c\u200d])+`, "gu");

const direction = (word) => (LEFTWARD_START.test(word) ? "rtl" : "ltr");

// Unless each is isolated, right-to-left words change places with the words and figures around them.
const isolated = (sentence) => sentence.replace(LEFTWARD_WORD, "\u2068$&\u2069");
