// The sections on several boards. Most of their figures come from samples, so each has its error.

const STANDARD_ERRORS = 1.96; // either side, for an interval of 95%
const precise = (number) => fixed(number, 4);
const withError = ({ mean, error }) => precise(mean) + (error ? ` ± ${precise(error)}` : "");
const errorBars = (array) => ({ array, color: colour("ink"), thickness: 1, width: 4 });

// The scale need not start at 0, since these are points and not bars.
const meansWithErrors = (rows) => (width) => {
  const above = { yanchor: "bottom", yshift: 6, xref: "paper", showarrow: false, borderpad: 0 };
  const label = (row) => plain(shortened(row.label, width / LETTER_WIDTH - 16));
  return {
    height: 42 * rows.length + 64,
    traces: [
      {
        type: "scatter",
        mode: "markers",
        x: rows.map((row) => row.mean),
        marker: { color: colour("main"), size: 9 },
        error_x: errorBars(rows.map((row) => STANDARD_ERRORS * row.error)),
        hovertext: rows.map((row) => `${plain(row.label)}<br>${withError(row)}`),
        hoverinfo: "text",
      },
    ],
    annotations: rows.flatMap((row, y) => [
      { ...above, y, x: 0, xanchor: "left", text: label(row) },
      { ...above, y, x: 1, xanchor: "right", text: `<b>${withError(row)}</b>` },
    ]),
    x: { ...titled("Mean guesses"), showgrid: false, ticks: "outside", tickcolor: colour("line") },
    y: { visible: false, range: [rows.length - 0.6, -0.7] },
  };
};

// Wilson's interval, which stays between 0 and 1 and has a width even where nothing was seen.
function shareInterval(share, deals) {
  const pull = STANDARD_ERRORS ** 2 / deals;
  const half = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  return [-half, half].map((side) => (share + pull / 2 + side) / (1 + pull));
}

const lengthsWithErrors = (row) => (width) => {
  const figure = distribution(row, row, true)(width);
  const bars = row.bars.slice(row.bars.findIndex((bar) => bar.games));
  const x = { ...figure.x, range: [bars[0].first - 0.5, figure.x.range[1]] };
  if (bars.length <= 14 && bars[0].first === bars[0].last) x.dtick = 1;
  if (row.source === "all") return { ...figure, x };
  const shares = bars.map((bar) => bar.games / row.games);
  const intervals = shares.map((share) => shareInterval(share, row.deals));
  const errors = {
    type: "scatter",
    mode: "none",
    showlegend: false,
    hoverinfo: "skip",
    x: bars.map((bar) => (bar.first + bar.last) / 2),
    y: shares,
    error_y: {
      ...errorBars(intervals.map(([, high], i) => high - shares[i])),
      arrayminus: intervals.map(([low], i) => shares[i] - low),
    },
  };
  return {
    ...figure,
    x,
    y: { ...figure.y, range: [0, 1.15 * Math.max(...intervals.flat())] },
    traces: [...figure.traces, errors],
    annotations: figure.annotations.map((one) => ({ ...one, y: shareInterval(one.y, row.deals)[1] })),
  };
};

function dealMeansSection({ deals, rules }) {
  if (!deals.length) return null;
  const means = chart("The mean number of guesses of each strategy, with its error");
  const rows = deals.map((row) => ({ ...row, share: row.lost / row.games }));
  return section(
    "deal-means",
    `Strategies on ${rules.boards} boards`,
    "Each mean ± its standard error, on a line that spans its 95% interval. A mean over all deals has no error. None is proven optimal.",
    expander("deals", deals, STRATEGIES_SHOWN, (shown) => plot(means, meansWithErrors(shown))),
    means,
    figures("deals-table", () =>
      table(rows, [
        ["Strategy", "label"],
        ["Opener", "opener"],
        ["Mean", "mean", precise],
        ["Standard error", "error", precise],
        ["Worst", "worst", whole],
        ["Lost", "share", percent],
      ]),
    ),
  );
}

function dealLengthsSection({ deals }) {
  if (!deals.length) return null;
  const [totals, lengths] = [note(), chart("The share of deals won in each number of guesses")];
  const show = (row) => {
    const lost = percent(row.lost / row.games);
    totals.textContent = `Mean ${withError(row)} · worst ${whole(row.worst)} · lost ${lost}`;
    plot(lengths, lengthsWithErrors(row));
  };
  const options = deals.map((row) => [row.label, row]);
  return section(
    "deal-lengths",
    "Guesses for a deal",
    "The share of deals that took each number of guesses, with its 95% interval.",
    box("controls", menu("deal-strategy", "Strategy", options, show)),
    totals,
    lengths,
  );
}
