// The play view, and the reduction view, which is the same with more panes.

import { ask, cancel, complain, remember } from "./api.js";
import { find, say } from "./dom.js";
import { Panes } from "./panes.js";
import { Picker } from "./picker.js";
import { Setup } from "./setup.js";
import { Stage } from "./stage.js";

/**
 * @import { Game, Start } from "./api.js"
 * @import { Pane } from "./panes.js"
 * @typedef {{start: Start, moves: [number, string][]}} Position
 * @typedef {{panes: Pane[], status: string, mover: string, sides: string[], is_over: boolean, is_puzzle: boolean, has_values: boolean}} Table
 */

/** The computer waits this long, so that the user's own move can be seen. */
const REPLY_DELAY_MS = 250;

export class GameView {
  /** @type {Position[]} Where the user has been, for undo and redo. */
  #history = [];
  #step = -1;
  #name = "play";
  #panes = new Panes(find("panes", HTMLElement));
  #picker = new Picker(this.#panes, (pane, move) => this.#play(pane, move));
  #computer = find("computer", HTMLSelectElement);
  #brush = find("brush", HTMLSelectElement);
  #setup;
  /** @type {?Table} */
  #table = null;
  #timer = 0;

  /** @param {Game[]} games */
  constructor(games) {
    this.#setup = new Setup(games, (start) => {
      this.#setup.show(start, this.#name === "reduction");
      this.#visit({ start, moves: [] });
    });
    this.#panes.onpick = (pane, cell) => (this.#brush.value && this.#table?.panes.length === 1 ? this.#edit(cell) : this.#picker.pick(pane, cell));
    this.#computer.onchange = find("marks", HTMLInputElement).onchange = () => this.refresh();
    this.#brush.onchange = () => {
      find("height", HTMLElement).hidden = !["+", "-"].includes(this.#brush.value);
      this.refresh();
    };
    find("undo", HTMLElement).onclick = () => this.#visit(this.#history[this.#step - 1], this.#step - 1);
    find("redo", HTMLElement).onclick = () => this.#visit(this.#history[this.#step + 1], this.#step + 1);
    find("restart", HTMLElement).onclick = () => this.#visit({ ...this.request(), moves: [] });
    find("reply", HTMLElement).onclick = () => this.#reply(this.#step + 1);
    find("typed", HTMLElement).onsubmit = (event) => {
      event.preventDefault();
      this.#play(this.#panes.stages.length - 1, find("typed-move", HTMLInputElement).value);
    };
  }

  /** @param {string} name @param {{start: Start, moves?: [number, string][], computer?: string}} state */
  open(name, { start, moves = [], computer = "" }) {
    [this.#name, this.#computer.value] = [name, computer];
    this.#setup.show(start, name === "reduction");
    return this.#visit({ start, moves });
  }

  /** What the server needs to know about the position. */
  request() {
    return this.#history[this.#step];
  }

  refresh() {
    return this.#visit(this.request(), this.#step);
  }

  /** @param {number} pane @param {string} move @param {number} [step] @param {string} [remark] */
  #play(pane, move, step, remark) {
    const { start, moves } = this.request();
    return this.#visit({ start, moves: [...moves, [pane, move]] }, step, remark);
  }

  /** @param {number} cell */
  async #edit(cell) {
    if (cell < 0) return;
    const height = find("height", HTMLInputElement);
    const { position } = await ask("edit", { ...this.request(), edit: [cell, this.#brush.value + (height.hidden ? "" : height.value)] });
    await this.#visit({ start: { game: this.request().start.game, position }, moves: [] });
  }

  /** @param {number} step The place in the history for the position after the computer's move. */
  async #reply(step) {
    const { pane, move, remark } = await ask("reply", this.request());
    if (move === null) say("remark", remark);
    else await this.#play(pane, move, step, this.#table?.is_puzzle ? remark : `The computer played ${move}. ${remark}`);
  }

  /** Shows a position if the server takes it, and records it at that step. @param {Position} position */
  async #visit(position, step = this.#step + 1, remark = "") {
    cancel();
    clearTimeout(this.#timer);
    /** @type {Table} */
    const table = await ask("table", position);
    if (position.start !== this.request()?.start) this.#setup.show(position.start, this.#name === "reduction");
    if (this.#history[step] !== position) this.#history.splice(step, Infinity, position);
    [this.#step, this.#table] = [step, table];
    remember(this.#name, { ...position, computer: this.#computer.value });
    this.#render(table);
    say("remark", remark);
    if (table.is_puzzle || table.is_over) return;
    if (table.mover === this.#computer.value && !this.#brush.value) {
      this.#picker.reset(table.panes.map((pane) => ({ ...pane, moves: [] })));
      // The reply takes the place of this position in the history, so that one undo takes back both.
      this.#timer = setTimeout(() => this.#reply(step).catch((error) => this.#stall(table, error)), REPLY_DELAY_MS);
    } else if (find("marks", HTMLInputElement).checked) {
      say("verdict", "The winner is not known yet.");
      await Promise.all([this.#mark(table), table.has_values && this.#appraise()]);
    }
  }

  /** Hands the move to the user, if the computer's was cancelled. @param {Table} table @param {Error} error */
  #stall(table, error) {
    if (table === this.#table) this.#picker.reset(table.panes);
    throw error;
  }

  /** @param {Table} table */
  #render(table) {
    complain("");
    this.#panes.show(table.panes);
    this.#picker.reset(table.panes);
    table.sides.forEach((side, index) => (this.#computer.options[index + 1].text = side));
    const texts = { status: table.status, verdict: "", value: "", reply: table.is_puzzle ? "Solve" : "Move for me" };
    Object.entries(texts).forEach(([id, text]) => say(id, text));
    const hidden = { thermograph: true, analysis: table.is_puzzle, "computer-label": table.is_puzzle, editor: table.is_puzzle || table.panes.length > 1 };
    Object.entries(hidden).forEach(([id, isHidden]) => (find(id, HTMLElement).hidden = isHidden));
    const disabled = { undo: this.#step === 0, redo: this.#step === this.#history.length - 1, reply: table.is_over };
    Object.entries(disabled).forEach(([id, isDisabled]) => (find(id, HTMLButtonElement).disabled = isDisabled));
    if (table.is_puzzle) this.#brush.value = "";
  }

  /** Solves the panes in turn, the source first since it is the quickest. @param {Table} table */
  async #mark({ panes, sides }) {
    for (const pane of [...panes.keys()].filter((index) => panes[index].moves.length > 0)) {
      const { winner, moves, stopped } = await ask("winners", { ...this.request(), pane });
      this.#picker.winners[pane] = moves && !stopped ? new Set(moves) : null;
      this.#picker.refresh();
      if (pane < panes.length - 1) continue;
      const rest = stopped ? ` The ${stopped} limit leaves ${winner ? "the moves unmarked" : "the winner unknown"}.` : "";
      say("verdict", (winner ? `${sides[winner === "left" ? 0 : 1]} wins with best play.` : "") + rest);
    }
  }

  async #appraise() {
    const { value, stopped, thermograph, moves } = await ask("values", this.request());
    say("value", value ? `Value: ${value}` : `The ${stopped} limit leaves the value unknown.`);
    this.#picker.values = moves;
    this.#picker.refresh();
    find("thermograph", Stage).hidden = !thermograph;
    if (thermograph) find("thermograph", Stage).show(thermograph);
  }
}
