// Choosing a game and a theme.

const SECTIONS = [
  strategiesSection,
  distributionsSection,
  openersSection,
  gridSection,
  hardestSection,
  treeSection,
  searchesSection,
];

const data = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const charts = () => main.querySelectorAll(".chart");

function groupLabel({ game, rules }) {
  if (!rules) return game;
  const limit = rules.max_guesses ? count(rules.max_guesses, "guess", "guesses") : "no limit";
  return `${game} · ${rules.mode} mode · ${limit}`;
}

function showGroup(group) {
  const found = group ? SECTIONS.map((make) => make(group)).filter(Boolean) : [];
  const sections = [...(found.length ? found : [emptySection()]), partialSection(data.partial)];
  charts().forEach((target) => Plotly.purge(target));
  main.replaceChildren(
    ...[group && headlines(group), ...fillRows(sections.filter(Boolean))].filter(Boolean),
  );
  charts().forEach(draw);
}

// Sections stand two to a row. One that has no neighbour takes the whole row.
function fillRows(sections) {
  let unpaired = null;
  for (const next of sections) {
    const isWide = next.classList.contains("wide");
    if (isWide) unpaired?.classList.add("wide");
    unpaired = isWide || unpaired ? null : next;
  }
  unpaired?.classList.add("wide");
  return sections;
}

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  const toggle = document.getElementById("theme");
  toggle.textContent = isDark ? "Light theme" : "Dark theme";
  toggle.onclick = () => setTheme(!isDark);
  charts().forEach(draw);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => setTheme(prefersDark.matches);
setTheme(prefersDark.matches);

if (data.groups.length) {
  const choices = data.groups.map((group) => [groupLabel(group), group]);
  document.getElementById("games").append(menu("Game", choices, showGroup));
} else {
  showGroup(null);
}

let drawnWidth = main.clientWidth;
new ResizeObserver(() => {
  if (main.clientWidth !== drawnWidth) requestAnimationFrame(() => charts().forEach(draw));
  drawnWidth = main.clientWidth;
}).observe(main);
