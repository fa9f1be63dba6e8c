// Drawing with Plotly. A figure is a function of its width, called again when that or the theme
// changes.

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

// Plotly reads a subset of HTML in its labels.
const plain = (text) =>
  isolated(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const LETTER_WIDTH = 7.2;

function chart(description) {
  return element("div", { className: "chart", role: "img", ariaLabel: description });
}

function plot(target, figure) {
  target.figure = figure;
  if (target.isConnected) draw(target);
  return target;
}

function draw(target) {
  const width = target.clientWidth;
  const { traces, x, y, ...layout } = target.figure(width);
  const axis = { fixedrange: true, automargin: true, zeroline: false, gridcolor: colour("line") };
  const common = {
    width,
    margin: { l: 4, r: 8, t: 8, b: 8 },
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    font: { family: getComputedStyle(target).fontFamily, size: 12, color: colour("ink") },
    showlegend: false,
    dragmode: false,
    xaxis: { ...axis, ...x },
    yaxis: { ...axis, ...y },
  };
  Plotly.react(target, traces, { ...common, ...layout }, { displayModeBar: false });
}

const drawAll = (within) => within.isConnected && within.querySelectorAll(".chart").forEach(draw);
const purge = (within) => within.querySelectorAll(".chart").forEach((target) => Plotly.purge(target));

const titled = (text) => ({ title: { text, standoff: 8 } });

function shortened(text, room) {
  const letters = [...text],
    half = Math.floor((room - 1) / 2);
  return letters.length <= room
    ? text
    : `${letters.slice(0, half).join("")}…${letters.slice(-half).join("")}`;
}
