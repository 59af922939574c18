/** A small line chart that grows while a search runs. */

import { box, h, svg } from "./dom.js";

const WIDTH = 300;
const HEIGHT = 100;
const MOST_POINTS = 600;

/**
 * @param {string} title
 * @param {string[]} names One for each line.
 * @param {{ ownScales?: boolean }} [options] Lines in different units each fill the height.
 */
export function lineChart(title, names, { ownScales = false } = {}) {
  /** @type {{ x: number, values: number[] }[]} */
  let points = [];
  const lines = names.map((_, index) => svg("polyline", { class: `series-${index}` }));
  const legend = names.map((name, index) => h("span", { class: `series-${index}` }, name));
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  const plot = svg("svg", { ...frame, role: "img", "aria-label": title }, ...lines);

  function draw() {
    const across = scale(points.map(({ x }) => x));
    lines.forEach((line, index) => {
      const up = scale(points.flatMap(({ values }) => (ownScales ? values[index] : values)));
      const corners = points.map(({ x, values }) => [
        WIDTH * across(x),
        HEIGHT * (1 - up(values[index])),
      ]);
      line.setAttribute("points", corners.join(" "));
    });
  }

  return {
    element: box("chart", plot, box("legend", ...legend)),
    /**
     * @param {number} x
     * @param {number[]} values
     */
    add(x, values) {
      if (points.length >= MOST_POINTS) points = points.filter((_, index) => index % 2 === 0);
      points.push({ x, values });
      draw();
    },
    clear() {
      points = [];
      draw();
    },
  };
}

/**
 * A function that takes the least of some values to 0 and the greatest to 1.
 * @param {number[]} values
 */
function scale(values) {
  const least = Math.min(...values);
  const span = Math.max(...values) - least;
  return (/** @type {number} */ value) => (span ? (value - least) / span : 0.5);
}
