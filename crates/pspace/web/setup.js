// The form that says what is on the table.

import { find, make, say } from "./dom.js";

/** @import { Game, Start } from "./api.js" */

/** Something to start from, for each kind of board. @type {Record<string, string>} */
const SAMPLES = {
  "any graph or grid": "X...|....|...O",
  "any graph, directed or not": "petersen",
  "a square grid": "4x4",
  "a square or hex grid": "X..|...|..O",
  "a hex board": "4 0 0 | 0 0 0 | 0 0 -4",
  "a formula": "(x0 | x1) & (x1 | x2) & (x2 | x3)",
  "a circuit": "(x0 | x1) & (x1 | x2)",
  "Tantrix tiles": "0 0 1; 0 1 2; 1 1 3",
  "a constraint graph": JSON.stringify({ vertices: 3, goal: 3, arcs: [[0, 1], [1, 2], [2, 0], [0, 2]].map(([from, to]) => ({ from, to, weight: 2, owner: "left" })) }),
};

export class Setup {
  #game = find("game", HTMLSelectElement);
  #position = find("position", HTMLTextAreaElement);
  #first = find("first", HTMLSelectElement);
  #target = find("target", HTMLSelectElement);
  #options = find("options", HTMLElement);
  #games;
  #isReduction = false;
  /** @type {Start} */
  #shown = { position: "" };

  /** @param {Game[]} games @param {(start: Start) => void} submit */
  constructor(games, submit) {
    this.#games = games;
    const form = find("setup", HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      submit(this.#read());
    };
    form.onchange = ({ target }) => target !== this.#position && form.requestSubmit();
    this.#position.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      form.requestSubmit();
    };
  }

  /** @param {string} [name] */
  #named(name) {
    return this.#games.find((game) => game.name === name);
  }

  /** @returns {Start} */
  #read() {
    const [game, before] = [this.#named(this.#game.value), this.#named(this.#shown.game)];
    const isUntouched = this.#position.value === this.#shown.position;
    const isFile = Boolean(this.#shown.format) || this.#position.value.startsWith("{");
    const isMisfit = game && before && game.board !== before.board && isUntouched && !isFile;
    const text = game && game !== before ? this.#position.value.replace(/"game":\s*"[^"]*"/, `"game":${JSON.stringify(game.name)}`) : this.#position.value;
    const target = game?.targets.find(({ name }) => name === this.#target.value) ?? game?.targets[0];
    const options = [...this.#options.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    const via = game?.name === "sat" && target?.name === "tantrix" && options.includes("circuit-sat") ? ["circuit-sat"] : [];
    return {
      game: this.#game.value,
      position: isMisfit ? SAMPLES[game.board] : text,
      format: isMisfit || !isUntouched && !this.#position.value.includes("\n") ? "" : this.#shown.format,
      first: this.#first.value,
      route: this.#isReduction && target ? [...via, target.name] : [],
      options: options.filter((name) => target?.options.includes(name)),
    };
  }

  /** @param {Start} start @param {boolean} isReduction */
  show(start, isReduction) {
    [this.#shown, this.#isReduction] = [start, isReduction];
    const [game, route] = [this.#named(start.game), start.route ?? []];
    const games = this.#games.filter(({ targets }) => !isReduction || targets.length > 0);
    this.#game.replaceChildren(new Option("Named in the position", ""), ...games.map(({ name }) => new Option(name)));
    this.#target.replaceChildren(...(game?.targets ?? []).map(({ name }) => new Option(name)));
    [this.#game.value, this.#first.value, this.#target.value] = [start.game ?? "", start.first ?? "", route.at(-1) ?? ""];
    this.#position.value = start.position;
    // The browser changes the line ends, so this is what an untouched field holds.
    this.#shown = { ...start, position: this.#position.value };
    const box = (/** @type {string} */ value, /** @type {string} */ text) =>
      make("label", {}, make("input", { type: "checkbox", value, checked: [...route, ...(start.options ?? [])].includes(value) }), ` ${text} `);
    const names = game?.targets.find(({ name }) => name === route.at(-1))?.options ?? [];
    const detour = start.game === "sat" && route.at(-1) === "tantrix" ? [box("circuit-sat", "through a circuit")] : [];
    this.#options.replaceChildren(...names.map((name) => box(name, name)), ...detour);
    find("target-label", HTMLElement).hidden = !isReduction;
    say("summary", isReduction ? "Point at a part to see its counterparts. Move in any pane." : (game?.summary ?? ""));
  }
}
