// The figures of strategies, grids and answers.

// One bar for each {label, value, warning, remark}. Labels lie above their bars, since they can be long.
const ranking = (rows, title) => (width) => {
  const values = rows.map((row) => row.value);
  // One hopeless strategy must not flatten all the others.
  const end = Math.max(...values.filter((value) => value <= 3 * Math.min(...values)));
  const aside = (row) => (row.value > end ? "off the scale ▸ " : row.warning && `${row.warning} · `);
  const caption = (row) => `${aside(row)}<b>${average(row.value)}</b>`;
  const room = (row) => width / LETTER_WIDTH - 8 - aside(row).length;
  const above = { yanchor: "bottom", yshift: 4, xref: "paper", showarrow: false, borderpad: 0 };
  return {
    height: 33 * rows.length + 56,
    traces: [
      {
        type: "bar",
        orientation: "h",
        x: values.map((value) => Math.min(value, end)),
        width: 0.27,
        marker: {
          color: colour("main"),
          pattern: {
            shape: values.map((value) => (value > end ? "/" : "")),
            size: 6,
            solidity: 0.4,
          },
        },
        hovertext: rows.map((row) => `${plain(row.label)}<br>${row.remark}`),
        hoverinfo: "text",
      },
    ],
    annotations: rows.flatMap((row, y) => [
      { ...above, y, x: 0, xanchor: "left", text: plain(shortened(row.label, room(row))) },
      { ...above, y, x: 1, xanchor: "right", text: caption(row) },
    ]),
    x: {
      ...titled(title),
      range: [0, end],
      showgrid: false,
      ticks: "outside",
      tickcolor: colour("line"),
    },
    y: { visible: false, range: [rows.length - 0.6, -0.7] },
  };
};

// The share of games of each length. `peer` is drawn beside it, on the same scales if it can be.
const distribution = (strategy, peer, inShares) => (width) => {
  const amount = (games) => (inShares ? percent(games / strategy.games) : whole(games));
  const brief = (games) => (inShares && games < strategy.games / 1000 ? "&lt;0.1%" : amount(games));
  const isBinned = ({ bars }) => bars[0].last > 1;
  const scaled = isBinned(strategy) || isBinned(peer) ? [strategy] : [strategy, peer];
  const longest = Math.max(...scaled.map(({ bars }) => bars.at(-1).last));
  const tallest = Math.max(
    ...scaled.flatMap(({ bars, games }) => bars.map((bar) => bar.games / games)),
  );
  const span = (bar) =>
    (bar.last > bar.first ? `${whole(bar.first)} to ` : "") + count(bar.last, "guess", "guesses");
  const trace = (name, games, marker) => ({
    type: "bar",
    name,
    marker,
    x: strategy.bars.map((bar) => (bar.first + bar.last) / 2),
    y: strategy.bars.map((bar) => games(bar) / strategy.games),
    hovertext: strategy.bars.map((bar) => `${span(bar)}: ${amount(games(bar))} ${name}`),
    hoverinfo: "text",
  });
  const outline = {
    color: colour("warn"),
    width: strategy.bars.map((bar) => +(bar.games > bar.won)),
  };
  const barWidth = (width * strategy.bars[0].last) / longest;
  const counted = strategy.bars.filter((bar) => bar.games && barWidth > 22);
  return {
    height: 230,
    barmode: "stack",
    traces: [
      trace("won", (bar) => bar.won, { color: colour("main") }),
      trace("lost", (bar) => bar.games - bar.won, {
        color: colour("warn"),
        pattern: { shape: "x", size: 6 },
        line: outline,
      }),
    ],
    showlegend: strategy.lost > 0,
    legend: { x: 1, xanchor: "right", y: 1, traceorder: "normal" },
    annotations: counted.map((bar) => ({
      x: (bar.first + bar.last) / 2,
      y: bar.games / strategy.games,
      text: brief(bar.games),
      font: { size: barWidth > (inShares ? 48 : 36) ? 12 : 9 },
      yanchor: "bottom",
      showarrow: false,
    })),
    x: {
      ...titled("Guesses"),
      range: [0.5, longest + 0.5],
      dtick: longest <= 14 ? 1 : undefined,
      showgrid: false,
    },
    y: { ...titled("Share of games"), range: [0, 1.15 * tallest], tickformat: ".0%" },
  };
};

// Every cell carries its number. The cells come best first.
const heatMap = (cells, measure) => (width) => {
  const values = cells.map((cell) => cell[measure.key]);
  const low = Math.min(...values),
    high = Math.max(Math.max(...values), low + 1e-9);
  const steps = (key) => [...new Set(cells.map((cell) => cell[key]))].sort((a, b) => a - b);
  const [greens, fours] = [steps("green"), steps("four")];
  const place = (cell) => ({ x: greens.indexOf(cell.green), y: fours.indexOf(cell.four) });
  const z = fours.map(() => greens.map(() => null));
  cells.forEach((cell, i) => {
    z[place(cell).y][place(cell).x] = values[i];
  });
  const ticks = (ticktext) => ({
    ticktext,
    tickvals: [...ticktext.keys()],
    ticks: "",
    showgrid: false,
  });
  return {
    height: 34 * fours.length + 64,
    traces: [
      {
        type: "heatmap",
        z,
        zmin: low,
        zmax: high,
        colorscale: [
          [0, colour("cool")],
          [1, colour("hot")],
        ],
        showscale: false,
        xgap: 2,
        ygap: 2,
        hoverinfo: "skip",
      },
    ],
    annotations: cells.map((cell, i) => ({
      ...place(cell),
      text: i ? measure.format(values[i]) : `<b>★${measure.format(values[i])}</b>`,
      font: {
        size: width < 400 && high > 999 ? 10 : 12,
        color: colour(values[i] > low + 0.58 * (high - low) ? "card" : "ink"),
      },
      showarrow: false,
    })),
    x: { ...titled("green: greens before a repeated letter"), ...ticks(greens) },
    y: {
      ...titled(fours.length > 6 ? "four: guesses before a short word" : "four"),
      ...ticks(fours),
    },
  };
};

// Each answer's mean, on a line from its fewest guesses to its most.
const ranges = (answers) => () => ({
  height: 23 * answers.length + 64,
  traces: [
    {
      type: "scatter",
      mode: "markers",
      x: answers.map((row) => row.mean),
      marker: { color: colour("main"), size: 10 },
      error_x: {
        array: answers.map((row) => row.most - row.mean),
        arrayminus: answers.map((row) => row.mean - row.fewest),
        color: colour("faint"),
        thickness: 1,
        width: 3,
      },
      hovertext: answers.map((row) => `${plain(row.answer)}: mean ${average(row.mean)}`),
      hoverinfo: "text",
    },
  ],
  x: { ...titled("Guesses"), rangemode: "tozero" },
  y: {
    tickvals: [...answers.keys()],
    ticktext: answers.map((row) => plain(row.answer)),
    ticklabelstandoff: 6,
    range: [answers.length - 0.5, -0.5],
    showgrid: false,
  },
});
