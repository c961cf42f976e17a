// Stages side by side, in which pointing at a part lights its counterparts.

import { make } from "./dom.js";
import { Stage } from "./stage.js";

/**
 * @import { Scene } from "./painter.js"
 * @typedef {[string, number[]]} Choice A move's name, and the cells that are picked to make it.
 * @typedef {{title: string, scene: Scene, origins: (?number)[], moves: Choice[]}} Pane
 */

export class Panes {
  /** @type {Stage[]} */
  stages = [];
  /** @type {(pane: number, part: number) => void} */
  onpick = () => {};
  /** @type {Pane[]} */
  #panes = [];
  #pointed = "";
  #container;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
  }

  /** @param {Pane[]} panes */
  show(panes) {
    if (panes.map((pane) => pane.title).join() !== this.#panes.map((pane) => pane.title).join() || this.stages.length === 0) {
      this.stages = panes.map(() => new Stage());
      this.#container.replaceChildren(...panes.map(({ title }, pane) => make("figure", {}, make("figcaption", {}, title), this.stages[pane])));
    }
    [this.#panes, this.#pointed] = [panes, ""];
    this.stages.forEach((stage, pane) => {
      stage.onpick = (part) => this.onpick(pane, part);
      stage.onpoint = (part) => panes.length > 1 && this.#point(pane, part);
      [stage.lit, stage.badges] = [new Set(), new Map()];
      stage.show(panes[pane].scene);
    });
  }

  /** @param {number} pane @param {?number} part */
  #point(pane, part) {
    // A cell of the board stands for the whole gadget that it is in.
    const origin = part === null ? null : this.#panes[pane].origins[part];
    if (pane === this.#panes.length - 1 && typeof origin === "number") [pane, part] = [pane - 1, origin];
    if (this.#pointed === `${pane} ${part}`) return;
    this.#pointed = `${pane} ${part}`;
    const lit = this.#panes.map((_, index) => new Set(index === pane && part !== null ? [part] : []));
    for (let later = pane; later > 0; later--) {
      lit[later - 1] = new Set([...lit[later]].flatMap((one) => this.#panes[later].origins[one] ?? []));
    }
    for (let later = pane + 1; later < lit.length; later++) {
      this.#panes[later].origins.forEach((from, one) => from !== null && lit[later - 1].has(from) && lit[later].add(one));
    }
    this.stages.forEach((stage, index) => {
      stage.lit = lit[index];
      stage.refresh();
    });
  }
}

/**
 * Fills the container with controls that step through some frames, and shows the first.
 * @param {HTMLElement} container @param {Panes} panes @param {[string, Pane[]][]} frames
 */
export function stepper(container, panes, frames) {
  const slider = make("input", { type: "range", max: String(frames.length - 1), ariaLabel: "Step" });
  const [back, next] = ["Back", "Next"].map((text) => make("button", {}, text));
  const caption = make("span", { ariaLive: "polite" });
  const go = (/** @type {number} */ step) => {
    slider.valueAsNumber = step;
    back.disabled = step === 0;
    next.disabled = step === frames.length - 1;
    caption.textContent = frames[step][0];
    panes.show(frames[step][1]);
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  back.onclick = () => go(slider.valueAsNumber - 1);
  next.onclick = () => go(slider.valueAsNumber + 1);
  container.replaceChildren(caption);
  if (frames.length > 1) container.prepend(back, next, slider);
  go(0);
}
