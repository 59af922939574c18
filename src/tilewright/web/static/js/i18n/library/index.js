/**
 * The library's refusals and notes, by code. Blanks are their values. Where the English is empty, the
 * library's own sentence suits the page too.
 */

import klotski from "./klotski.js";
import pictures from "./pictures.js";
import requests from "./requests.js";
import sliding from "./sliding.js";
import text from "./text.js";

/** @type {import("../index.js").Phrases} */
export default { ...klotski, ...pictures, ...requests, ...sliding, ...text };
