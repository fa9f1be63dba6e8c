// Each section is a function of one group of results, and is left out if it has nothing to show.

const STRATEGIES_SHOWN = 16;
const MEASURES = [
  { key: "lost", name: "Games lost", format: whole },
  { key: "total", name: "Total guesses", format: whole },
  { key: "mean", name: "Mean guesses", format: average },
  { key: "lost6", name: "Games over 6 guesses", format: whole },
  { key: "lost8", name: "Games over 8 guesses", format: whole },
];
const byName = (items) => items.map((item) => [item.name, item]);

function headlines({
  strategies: [best],
  openers: [opener],
  searches,
  hardest: {
    answers: [hardest],
  },
}) {
  const headline = (title, figure, remark) =>
    box("headline", title, element("strong", {}, figure), remark);
  const isOverall = searches.some(
    (row) => !row.after && !row.candidates && row.status === "proven",
  );
  const shown = [
    best && headline("Best strategy’s mean", average(best.mean), best.label),
    opener?.total &&
      headline(
        isOverall ? "Best opener of all" : "Best opener solved",
        opener.guess,
        `exact total ${whole(opener.total)}`,
      ),
    hardest && headline("Hardest answer", hardest.answer, `mean ${average(hardest.mean)}`),
  ];
  return shown.some(Boolean) && box("headlines wide", shown);
}

function strategiesSection({ strategies }) {
  if (!strategies.length) return null;
  const bars = chart("The mean number of guesses of each strategy");
  const bar = (row) => ({
    label: row.label,
    value: row.mean,
    remark: `worst ${whole(row.worst)}, lost ${whole(row.lost)}`,
  });
  return section(
    "strategies",
    "Strategies compared",
    "Each plays every answer, and goes on past the limit until it wins. Shorter is better.",
    bars,
    expander(strategies, STRATEGIES_SHOWN, (rows) =>
      plot(bars, ranking(rows.map(bar), "Mean guesses")),
    ),
    figures(strategies, [
      ["Strategy", "label"],
      ["Opener", "opener"],
      ["Mean", "mean", average],
      ["Total", "total", whole],
      ["Worst", "worst", whole],
      ["Lost", "lost", whole],
    ]),
  );
}

function distributionsSection({ strategies }) {
  if (!strategies.length) return null;
  // At first the best, and the worst that leaves nothing to chance.
  const rival = strategies.findLast((row, i) => i && !row.is_random) ?? strategies[1];
  const chosen = rival ? [strategies[0], rival] : [strategies[0]];
  const charts = chosen.map(() => chart("The share of games won in each number of guesses"));
  const panel = (_, i) => {
    const totals = note();
    const choose = (row) => {
      chosen[i] = row;
      totals.textContent = `Mean ${average(row.mean)} · worst ${whole(row.worst)} · lost ${whole(row.lost)} of ${whole(row.games)}`;
      charts.forEach((target, j) => plot(target, distribution(chosen[j], chosen.at(j - 1))));
    };
    const choices = strategies.map((row) => [row.label, row]);
    const picker = menu(i ? "Against" : "Strategy", choices, choose, strategies.indexOf(chosen[i]));
    return box("", box("controls", picker), totals, charts[i]);
  };
  const made = section(
    "distributions",
    "Guess distributions",
    "How many guesses the games take.",
    box("panels", chosen.map(panel)),
  );
  made.classList.toggle("wide", strategies.length < STRATEGIES_SHOWN / 2); // too tall for its neighbour
  return made;
}

function gridSection({ cells }) {
  if (!cells.length) return null;
  const map = chart("The outcome at each pair of thresholds"),
    best = note();
  const filters = [...new Set(cells.map((cell) => cell.filter))];
  const view = { filter: filters[0], measure: MEASURES[0] };
  const show = (change) => {
    const { filter, measure } = Object.assign(view, change);
    const shown = cells.filter((cell) => cell.filter === filter),
      [{ green, four, lost, total }] = shown;
    best.textContent = `★ Best: green ${green}, four ${four}, with ${whole(lost)} lost and a total of ${whole(total)}.`;
    plot(map, heatMap(shown, measure));
  };
  return section(
    "grid",
    "Blurdle’s threshold grid",
    "How long should the autosolver avoid repeated letters and short words? Lower is better.",
    box(
      "controls",
      menu(
        "Filter",
        filters.map((filter) => [filter, filter]),
        (filter) => show({ filter }),
      ),
      menu("Show", byName(MEASURES), (measure) => show({ measure })),
    ),
    map,
    best,
    figures(cells, [
      ["Filter", "filter"],
      ["Green", "green", whole],
      ["Four", "four", whole],
      ...MEASURES.map(({ name, key, format }) => [name, key, format]),
    ]),
  );
}

function hardestSection({ hardest: { answers, players } }) {
  if (!answers.length) return null;
  return section(
    "hardest",
    "The hardest answers",
    players.length === 1
      ? `The longest games of ${players[0]}.`
      : `The mean over ${players.length} strategies, on a line from the fewest guesses to the most.`,
    plot(chart("The answers that take the most guesses"), ranges(answers)),
    figures(answers, [
      ["Answer", "answer"],
      ["Mean", "mean", average],
      ["Fewest", "fewest", whole],
      ["Most", "most", whole],
    ]),
  );
}

function searchesSection({ searches }) {
  if (!searches.length) return null;
  const outcome = ({ status, guess, total, lower_bound }) => {
    if (status === "proven") return `${guess} is best, with a total of ${whole(total)}`;
    return status === "impossible"
      ? "no tree meets the limit"
      : `no total is below ${whole(lower_bound)}`;
  };
  const item = (row) =>
    element(
      "li",
      {},
      `${row.after ? `After ${row.after}` : "From the start"}: ${outcome(row)}.`,
      note(`Candidates: ${row.candidates ?? "every legal word"}.`),
    );
  return section(
    "searches",
    "Exact searches",
    "What “wordlab solve” has proven.",
    element("ul", {}, searches.map(item)),
  );
}

function partialSection(jobs) {
  if (!jobs.length) return null;
  const rows = jobs.map((job) => ({
    ...job,
    progress: job.total ? `${whole(job.done)} of ${whole(job.total)}` : null,
  }));
  return section(
    "partial",
    "Unfinished jobs",
    "Their rows are left out. Run their commands again to finish them.",
    table(rows, [
      ["Job", "job"],
      ["Game", "game"],
      ["Done", "progress"],
    ]),
  );
}

function emptySection() {
  return section(
    "empty",
    "Nothing to show yet",
    "Run “wordlab run”, or evaluate, rank, grid or solve, and then “wordlab report” again.",
  );
}
