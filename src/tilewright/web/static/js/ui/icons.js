/** Line icons, each one path on a 24 by 24 grid. */

import { svg } from "./dom.js";

const PATHS = {
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m16 5 4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  turn: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  hint: "M10 21h4M9 17.5V16c0-2-3-3-3-7a6 6 0 0 1 12 0c0 4-3 5-3 7v1.5z",
  solve: "m10 5 2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v5M16.5 5.5h5",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  stepBack: "M6 5v14M19 5v14l-9-7z",
  stepOn: "M18 5v14M5 5v14l9-7z",
  close: "m6 6 12 12M18 6 6 18",
  shuffle: "M3 7h4l9 10h5M3 17h4l2.5-2.8M21 7h-5l-2.5 2.8M18 4l3 3-3 3M18 14l3 3-3 3",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  numbers: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15",
  photo: "M4 4h16v16H4zM4 16l5-5 4 4 2-2 5 5M15.5 8.5h.01",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0",
  link: "m9 15 6-6M11 6l1.5-1.5a5 5 0 0 1 7 7L18 13M13 18l-1.5 1.5a5 5 0 0 1-7-7L6 11",
  text: "M8 8h12v13H8zM16 8V3H4v13h4M11.5 13h5M11.5 16.5h3",
  download: "M12 3v12M7 10l5 5 5-5M4 17v3h16v-3",
  upload: "M12 15V3M7 8l5-5 5 5M4 17v3h16v-3",
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9z",
  globe: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0zh18M12 3q-8 9 0 18 8-9 0-18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  arrow: "M4 12h16M14 6l6 6-6 6",
  mirror: "M12 3v18M8.5 7 3 17h5.5zM15.5 7 21 17h-5.5z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  stop: "M6 6h12v12H6z",
  levels: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  menu: "M4 7h16M4 12h16M4 17h16",
  sliders:
    "M4 8h9M19 8h1M4 16h1M11 16h9M13 8a3 3 0 1 0 6 0 3 3 0 0 0-6 0M5 16a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  chart: "M4 4v16h16M8 16l4-6 3 3 5-8",
  star: "m12 3 2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.1-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const props = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", props, svg("path", { d: PATHS[name] }));
}
