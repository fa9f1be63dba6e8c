// Small pieces of page. Strings become text nodes, so no word or name is ever read as markup.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

const box = (className, ...children) => element("div", { className }, ...children);
const note = (...children) => element("p", {}, ...children);
const button = (onclick, ...children) =>
  element("button", { type: "button", onclick }, ...children);

function section(id, title, explanation, ...children) {
  return element("section", { id }, element("h2", {}, title), note(explanation), ...children);
}

const whole = (number) => number.toLocaleString("en");
const fixed = (number, digits) =>
  number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const average = (number) => fixed(number, number < 100 ? 3 : 0);
const count = (number, one, many = `${one}s`) => `${whole(number)} ${number === 1 ? one : many}`;

// A menu of [label, value] pairs. `show` is called with the first value at once.
function menu(title, choices, show, first = 0) {
  const select = element(
    "select",
    {},
    choices.map(([label]) => element("option", {}, label)),
  );
  select.selectedIndex = first;
  select.onchange = () => show(choices[select.selectedIndex][1]);
  select.onchange();
  return element("label", {}, title, select);
}

// Each column is [heading, key], with a function to format it if it is a number.
function table(rows, columns) {
  const cell = (tag, text, format) => element(tag, { className: format ? "number" : "" }, text);
  const head = columns.map(([heading, , format]) => cell("th", heading, format));
  const line = (row) =>
    columns.map(([, key, format]) =>
      cell("td", row[key] === null ? "–" : (format ?? String)(row[key]), format),
    );
  const lines = [head, ...rows.map(line)].map((cells) => element("tr", {}, cells));
  return element("div", { className: "table", tabIndex: 0 }, element("table", {}, lines));
}

// The figures behind a chart. There may be thousands, so they are laid out only when asked for.
function figures(rows, columns) {
  const details = element("details", {}, element("summary", {}, "Show as a table"));
  details.addEventListener("toggle", () => details.append(table(rows, columns)), { once: true });
  return details;
}

// Shows the first few items, with a button for the rest.
function expander(items, few, show) {
  let isOpen = false;
  const toggle = button(() => {
    isOpen = !isOpen;
    update();
  });
  function update() {
    toggle.textContent = isOpen ? `Show only the first ${few}` : `Show all ${whole(items.length)}`;
    show(isOpen ? items : items.slice(0, few));
  }
  update();
  return items.length > few && toggle;
}
