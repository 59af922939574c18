/** What the games ask of the server, answered in the browser for a site that has none. */

import { t } from "../i18n/index.js";
import { rules } from "../sliding/rules.js";
import { readKlotski } from "./klotski-notation.js";
import { describeSliding, readSliding } from "./sliding-notation.js";
import { shuffled } from "./sliding-shuffles.js";

/** @import { Size } from "../grid.js" */
/** @import { Level } from "../klotski/names.js" */
/** @import { Position } from "../sliding/rules.js" */

/**
 * @param {string} route
 * @param {Blob | object} body
 * @param {Level[]} levels
 * @param {AbortSignal} [signal]
 */
export async function answer(route, body, levels, signal) {
  /** @type {any} */
  const fields = body instanceof Blob ? { board: await textOf(body) } : body;
  const [puzzle, verb] = route.split("/");
  if (puzzle !== "sliding" && puzzle !== "klotski") throw new Error(t("error.needsLibrary"));
  if (verb === "shuffle" && fields.moves)
    return describeSliding(await graded(fields, fields.moves));
  if (verb === "shuffle") return describeSliding(shuffled(fields, fields.method, fields.length));
  const position =
    puzzle === "sliding" ? readSliding(fields.board) : readKlotski(fields.board, levels);
  if (verb === "board") return position;
  if ("mend" in position && position.mend) return { status: "unsolvable" };
  return inWorker({ puzzle, position, cutoff: fields.cutoff }, signal);
}

/**
 * A board of up to nine cells whose shortest solution has a stated length: a random board that is
 * far enough from the goal, brought nearer along its shortest solution.
 * @param {Size} size
 * @param {string} moves Such as "11-15".
 * @returns {Promise<Position>}
 */
async function graded(size, moves) {
  const [least, most] = moves.split("-").map(Number);
  const position = shuffled(size, "uniform", 0);
  const { path } = await inWorker({ puzzle: "sliding", position });
  if (path.length < least) return graded(size, moves);
  const length = least + Math.floor(Math.random() * (Math.min(most, path.length) - least + 1));
  const spare = [...path.slice(0, path.length - length)];
  return spare.reduce((board, move) => rules.apply(board, move) ?? board, position);
}

/** @param {Blob} file */
async function textOf(file) {
  return (await file.slice(0, 2 ** 20).text()).trim();
}

/**
 * @param {object} task
 * @param {AbortSignal} [signal]
 */
function inWorker(task, signal) {
  signal?.throwIfAborted();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const result = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Error(t("solver.gaveUp")));
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.postMessage(task);
  });
  return result.finally(() => worker.terminate());
}
