// Requests to the server. Dropping one stops its search.

import { find } from "./dom.js";

/**
 * @typedef {{game?: string, position: string, format?: string, first?: string, route?: string[], options?: string[]}} Start
 * @typedef {{name: string, summary: string, board: string, targets: {name: string, options: string[]}[]}} Game
 * @typedef {{games: Game[], gadgets: [string, string][]}} Catalogue
 */

/** A request that is quicker than this is not announced. */
const PATIENCE_MS = 300;

let controller = new AbortController();
let slow = 0;

/** Drops every request that is under way. */
export function cancel() {
  controller.abort();
  controller = new AbortController();
}

/** @param {number} change */
function announce(change) {
  slow += change;
  find("busy", HTMLElement).hidden = slow === 0;
}

/** @param {string} name @param {object} request @returns {Promise<any>} JSON, or an exported file. */
export async function ask(name, request) {
  const [{ signal }, body] = [controller, JSON.stringify({ mono: find("mono", HTMLInputElement).checked, ...request })];
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    announce(1);
  }, PATIENCE_MS);
  try {
    const response = await fetch(`api/${name}`, { method: "POST", body, signal });
    if (!response.ok) throw new Error((await response.json()).error);
    const answer = await (name === "export" ? response.blob() : response.json());
    signal.throwIfAborted();
    return answer;
  } finally {
    clearTimeout(timer);
    if (isSlow) announce(-1);
  }
}

/** @param {string} message Empty to clear the last one. */
export function complain(message) {
  Object.assign(find("error", HTMLElement), { textContent: message, hidden: !message });
}

/** Puts a view's state in the address, which is then a link to it. @param {string} view @param {object} state */
export function remember(view, state) {
  history.replaceState(null, "", link(view, state));
  // Its tab leads back to where the user left off.
  find(`${view}-tab`, HTMLAnchorElement).href = location.hash;
}

/** @param {string} view @param {object} state */
export function link(view, state) {
  return `#${view}=${encodeURIComponent(JSON.stringify(state))}`;
}
