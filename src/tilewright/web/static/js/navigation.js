/** The page's addresses, which look like `#/klotski/levels` or `#/sliding?board=…`. */

/** @type {() => Promise<void>} */
let redraw = async () => {};

/**
 * @param {() => Promise<void>} show Draws the screen for the current address.
 * @param {() => unknown} visit Does so at the start and after a link, when all is on the shelf.
 */
export function followAddress(show, visit) {
  redraw = show;
  addEventListener("hashchange", visit);
  return visit();
}

export function currentAddress() {
  const [, path = "", query] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  return { path, link: new URLSearchParams(query) };
}

/**
 * Draw a screen afresh, even if it is the current one.
 * @param {string} address
 * @param {{ game: string } | null} [state] The game that a reload should show.
 */
export function navigate(address, state = null) {
  const isHere = currentAddress().path === address.split("?")[0];
  history[isHere ? "replaceState" : "pushState"](state, "", `#/${address}`);
  return redraw();
}
