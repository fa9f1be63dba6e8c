// The section on openers: one-step scores against exact totals.

const OPENERS_SHOWN = 10;
const LINE_HEIGHT = 13;
const MOST_LABELS = 40;
const PADDING = 0.2; // of an axis, for the labels of its outermost points
const SIDES = {
  "bottom center": [0, -1],
  "top center": [0, 1],
  "middle right": [1, 0],
  "middle left": [-1, 0],
};
const METRICS = [
  { key: "expected_remaining", name: "Expected answers left", format: (n) => fixed(n, 2) },
  { key: "entropy", name: "Entropy", format: (n) => fixed(n, 3) },
  { key: "largest_bucket", name: "Largest bucket", format: whole },
  { key: "buckets", name: "Buckets", format: whole },
  { key: "tile_score", name: "Tile score", format: (n) => fixed(n, 3) },
];

function openersSection({ openers }) {
  if (!openers.length) return null;
  const solved = openers.filter((row) => row.total !== null);
  const exact = [
    ["Opener", "guess"],
    ["Exact total", "total", whole],
  ];
  const made = (...parts) => section("openers", "Openers", ...parts);
  if (openers[0].entropy === null) {
    return made(
      "Run “wordlab rank” to plot these against their one-step scores.",
      table(solved, exact),
    );
  }
  const points = chart("Each opener's exact total against its one-step score"),
    leaders = box("");
  const view = { metric: METRICS[0], shown: solved };
  const show = (change) => {
    const { metric, shown } = Object.assign(view, change);
    const score = [metric.name, metric.key, metric.format];
    plot(points, scatter(shown, metric));
    leaders.replaceChildren(table(bestBy(metric, openers), [exact[0], score, exact[1]]));
  };
  const picker = box(
    "controls",
    menu("Score", byName(METRICS), (metric) => show({ metric })),
  );
  if (!solved.length) {
    return made(
      "The best by one-step score. “wordlab solve --top 20” adds exact totals.",
      picker,
      leaders,
    );
  }
  return made(
    "A one-step score looks at the first reply only. The exact total is that of optimal play after it.",
    picker,
    points,
    expander(solved, contenders(solved), (shown) => show({ shown })),
    element("details", {}, element("summary", {}, "The best by this score"), leaders),
    figures(solved, [...exact, ...METRICS.map(({ name, key, format }) => [name, key, format])]),
  );
}

// How many to plot at first: a poor opener would squeeze the good ones into a corner.
function contenders(solved) {
  const close = solved.filter((row) => row.total <= 1.02 * solved[0].total).length;
  return Math.min(Math.max(close, OPENERS_SHOWN), 100);
}

// In the order of `wordlab rank`.
function bestBy({ key }, openers) {
  const compare = (a, b) => {
    const [column, way] = data.orders[key].find(([name]) => a[name] !== b[name]) ?? [];
    return a[column] < b[column] === (way === "ascending") ? -1 : 1;
  };
  return [...openers].sort(compare).slice(0, OPENERS_SHOWN);
}

// Exact totals against a one-step score. The openers come best first.
const scatter = (openers, metric) => (width) => {
  const height = 340;
  const [x, y] = [metric.key, "total"].map((key) => openers.map((opener) => opener[key]));
  const sides = labelSides(
    openers.map((opener) => opener.guess),
    x,
    y,
    (width - 80) / (1 + 2 * PADDING),
    height - 115,
  );
  const hover = (opener) =>
    `${plain(opener.guess)}<br>total ${whole(opener.total)}<br>${metric.name}: ${metric.format(opener[metric.key])}`;
  const trace = (name, isAnswer, symbol, shade) => {
    const members = openers.filter((opener) => opener.is_answer === isAnswer);
    return {
      type: "scatter",
      mode: "markers+text",
      name,
      x: members.map((opener) => opener[metric.key]),
      y: members.map((opener) => opener.total),
      text: members.map((opener) => (sides.has(opener.guess) ? plain(opener.guess) : "")),
      textposition: members.map((opener) => sides.get(opener.guess) ?? "top center"),
      cliponaxis: false,
      marker: { symbol, color: colour(shade), size: openers.length > 200 ? 4 : 9 },
      hovertext: members.map(hover),
      hoverinfo: "text",
    };
  };
  return {
    height,
    traces: [
      trace("can be the answer", true, "diamond", "warn"),
      trace("cannot", false, "circle", "main"),
    ],
    showlegend: true,
    legend: { orientation: "h", x: 0, y: 1.03, yanchor: "bottom" },
    margin: { l: 4, r: 20, t: 8, b: 8 },
    x: {
      ...titled(`${metric.name} (${data.orders[metric.key][0][1] === "ascending" ? "lower" : "higher"} is better)`),
      range: padded(x),
    },
    y: {
      ...titled("Exact total"),
      tickformat: ",d",
      dtick: Math.max(...y) - Math.min(...y) < 6 ? 1 : undefined,
    },
  };
};

function padded(values) {
  const low = Math.min(...values),
    high = Math.max(...values),
    room = PADDING * (high - low) || 1;
  return [low - room, high + room];
}

// For each of the first labels that has room, the side of its point where it covers nothing.
function labelSides(labels, x, y, width, height) {
  const pixels = (values, size) => {
    const low = Math.min(...values),
      spread = Math.max(...values) - low || 1;
    return values.map((value) => (size * (value - low)) / spread);
  };
  const [across, up] = [pixels(x, width), pixels(y, height)],
    sides = new Map();
  const taken = labels.map((_, i) => ({ x: across[i], y: up[i], width: 8, height: 8 }));
  const overlap = (a, b) =>
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
  labels.slice(0, MOST_LABELS).forEach((label, i) => {
    const size = { width: LETTER_WIDTH * label.length, height: LINE_HEIGHT };
    const places = Object.entries(SIDES).map(([side, [right, above]]) => ({
      ...size,
      side,
      x: across[i] + right * (size.width / 2 + 6),
      y: up[i] + above * (size.height / 2 + 6),
    }));
    const free = places.find((place) => !taken.some((other) => overlap(place, other)));
    if (!free) return;
    taken.push(free);
    sides.set(label, free.side);
  });
  return sides;
}
