// The gadget view: the file on one side, and what its check finds on the other.

import { ask, cancel, complain, remember } from "./api.js";
import { find, make } from "./dom.js";
import { Panes, stepper } from "./panes.js";

/** @import { Scene } from "./painter.js" */

const TYPING_PAUSE_MS = 200;

export class GadgetView {
  #text = find("gadget-text", HTMLTextAreaElement);
  #library = find("library", HTMLSelectElement);
  #panes = new Panes(find("gadget-panes", HTMLElement));
  #files;
  #timer = 0;

  /** @param {[string, string][]} gadgets Each built-in gadget's name and file. */
  constructor(gadgets) {
    this.#files = new Map(gadgets);
    this.#library.replaceChildren(...gadgets.map(([name]) => new Option(name)));
    this.#library.onchange = () => this.open("gadget", { name: this.#library.value });
    this.#text.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
    };
  }

  /** @param {string} _view @param {{name?: string, gadget?: string}} state */
  open(_view, { name = "", gadget }) {
    [this.#library.value, this.#text.value] = [name, gadget ?? this.#files.get(name) ?? ""];
    return this.refresh();
  }

  request() {
    return { gadget: this.#text.value };
  }

  async refresh() {
    cancel();
    complain("");
    if (!find("gadget", HTMLElement).hidden) remember("gadget", { name: this.#library.value, ...this.request() });
    const [headline, table] = [find("headline", HTMLElement), find("contract", HTMLElement)];
    try {
      /** @type {{headline: string, frames: [string, Scene][], checked: {holds: ?boolean, table?: {columns: string[], rows: string[][]}}}} */
      const { checked, frames, ...found } = await ask("gadget", this.request());
      Object.assign(headline, { textContent: found.headline, className: checked.holds === null ? "" : checked.holds ? "holds" : "fails" });
      stepper(find("gadget-steps", HTMLElement), this.#panes, frames.map(([caption, scene]) => [caption, [{ title: "", scene, origins: [], moves: [] }]]));
      const rows = checked.table?.rows.length ? [checked.table.columns, ...checked.table.rows] : [];
      table.replaceChildren(...rows.map((row, index) => make("tr", {}, ...row.map((text) => make(index ? "td" : "th", {}, text)))));
    } catch (error) {
      // A file that is being typed is often wrong for a while, so its last picture stays.
      const { name, message } = /** @type {Error} */ (error);
      Object.assign(headline, { textContent: name === "AbortError" ? "Not checked." : message, className: "" });
      table.replaceChildren();
    }
  }
}
