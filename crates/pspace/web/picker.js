// Turns clicks on cells into moves, and lists the moves with what is known about them.

import { find, make } from "./dom.js";

/** @import { Choice, Pane, Panes } from "./panes.js" */

const MOST_LISTED = 300;

export class Picker {
  /** @type {(?Set<string>)[]} For each pane, the winning moves, once they are known. */
  winners = [];
  /** @type {Record<string, string>} The value after each move. */
  values = {};
  /** @type {Pane[]} */
  #panes = [];
  #pane = 0;
  /** @type {number[]} */
  #picked = [];
  #view;
  #play;

  /** @param {Panes} view @param {(pane: number, move: string) => void} play */
  constructor(view, play) {
    this.#view = view;
    this.#play = play;
  }

  /** @param {Pane[]} panes */
  reset(panes) {
    [this.#panes, this.#pane, this.#picked, this.winners, this.values] = [panes, panes.length - 1, [], [], {}];
    this.refresh();
  }

  /** @param {number} pane @param {number} cell */
  pick(pane, cell) {
    const isUndone = pane === this.#pane && this.#picked.includes(cell);
    [this.#picked, this.#pane] = [isUndone ? [] : [...(pane === this.#pane ? this.#picked : []), cell], pane];
    if (this.#candidates(pane).length === 0) this.#picked = [cell];
    if (this.#candidates(pane).length === 0) this.#picked = [];
    const [only, ...others] = this.#candidates(pane);
    if (only && others.length === 0 && this.#isComplete(only)) this.#play(pane, only[0]);
    else this.refresh();
  }

  /** The moves that go through the cells picked so far. @param {number} pane */
  #candidates(pane) {
    return this.#panes[pane].moves.filter(([, cells]) => pane !== this.#pane || this.#picked.every((cell) => cells.includes(cell)));
  }

  /** @param {Choice} choice */
  #isComplete([, cells]) {
    return cells.length > 0 && cells.every((cell) => this.#picked.includes(cell));
  }

  /** @param {Choice[]} choices */
  #buttons(choices) {
    const [pane, winners] = [this.#pane, this.winners[this.#pane]];
    return choices.slice(0, MOST_LISTED).map(([name]) => {
      const [className, mark] = !winners ? ["", ""] : winners.has(name) ? ["wins", "✓ "] : ["loses", "✗ "];
      const value = Object.hasOwn(this.values, name) ? ` → ${this.values[name]}` : "";
      return make("button", { className, onclick: () => this.#play(pane, name) }, mark + name + value);
    });
  }

  refresh() {
    this.#view.stages.forEach((stage, pane) => {
      const [winners, picked] = [this.winners[pane], pane === this.#pane ? this.#picked : []];
      [stage.badges, stage.lit] = [new Map(), new Set(picked)];
      for (const [name, cells] of winners ? this.#candidates(pane) : []) {
        const next = picked.length > 0 ? cells.filter((cell) => !picked.includes(cell)) : cells.slice(0, 1);
        next.forEach((cell) => stage.badges.set(cell, Boolean(stage.badges.get(cell) || winners?.has(name))));
      }
      stage.refresh();
    });
    const [candidates, chooser] = [this.#candidates(this.#pane), find("chooser", HTMLElement)];
    find("moves", HTMLElement).replaceChildren(...this.#buttons(candidates));
    chooser.replaceChildren(...this.#buttons(candidates.filter((choice) => this.#isComplete(choice))));
    chooser.hidden = !chooser.hasChildNodes();
    if (chooser.hidden) return;
    const { x, y } = this.#view.stages[this.#pane].locate(this.#picked[this.#picked.length - 1]);
    Object.assign(chooser.style, { left: `${x + 12}px`, top: `${Math.min(y + 12, innerHeight - chooser.offsetHeight)}px` });
  }
}
