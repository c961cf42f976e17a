// The examples that the workbench opens on.

import { ask, link } from "./api.js";
import { find, make } from "./dom.js";
import { Stage } from "./stage.js";

/**
 * @import { Catalogue, Start } from "./api.js"
 * @typedef {{title: string, text: string, view: string, state: {start?: Start, name?: string}}} Example
 */

/** @param {Example[]} examples @param {Catalogue} catalogue */
export async function showGallery(examples, { gadgets }) {
  const stages = examples.map(() => new Stage());
  const card = (/** @type {Example} */ { title, text, view, state }, /** @type {number} */ index) =>
    make("a", { href: link(view, state) }, stages[index], make("h2", {}, title), make("p", { className: "muted" }, text));
  find("gallery", HTMLElement).replaceChildren(...examples.map(card));
  for (const [index, { state }] of examples.entries()) {
    const gadget = gadgets.find(([name]) => name === state.name)?.[1];
    stages[index].show(gadget ? (await ask("gadget", { gadget })).frames[0][1] : (await ask("table", { start: state.start })).panes.at(-1).scene);
  }
}
