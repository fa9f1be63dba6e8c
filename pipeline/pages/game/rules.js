// The rules of rules.py, for the browser. A symbol is a code point, so words are spread into arrays.

function tiles(guess, answer) {
  const [played, hidden] = [[...guess], [...answer]];
  const spare = hidden.filter((symbol, i) => symbol !== played[i]);
  const tile = (symbol, i) => {
    if (symbol === hidden[i]) return "G";
    if (!spare.includes(symbol)) return "B";
    spare.splice(spare.indexOf(symbol), 1);
    return "Y";
  };
  return played.map(tile).join("");
}

// Why the mode does not allow this word after these turns, or undefined if it does.
function objection(word, turns, mode, spell, symbolName) {
  const check = { hard: hardObjection, strict: strictObjection }[mode];
  return check && turns.map((turn) => check(word, turn, spell, symbolName)).find(Boolean);
}

function strictObjection(word, { guess, reply }, spell) {
  if (word === guess || tiles(guess, word) !== reply) {
    return `${spell(word)} could not be the answer after ${spell(guess)}`;
  }
}

function hardObjection(word, { guess, reply }, spell, symbolName) {
  const [symbols, played] = [[...word], [...guess]];
  const moved = played.findIndex((symbol, i) => reply[i] === "G" && symbols[i] !== symbol);
  if (moved >= 0) return `${symbolName} ${moved + 1} must be ${spell(played[moved])}`;
  const shown = played.filter((_, i) => reply[i] !== "B");
  const copies = (list, symbol) => list.filter((other) => other === symbol).length;
  const lacking = shown.find((symbol) => copies(symbols, symbol) < copies(shown, symbol));
  if (lacking) {
    const needed = copies(shown, lacking);
    return `the guess must contain ${spell(lacking)}${needed > 1 ? ` ${needed} times` : ""}`;
  }
}
