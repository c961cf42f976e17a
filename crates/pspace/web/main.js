// Shows the view that the address names, and runs the tools that the views share.

import { ask, cancel, complain, link } from "./api.js";
import { find, make, say } from "./dom.js";
import { GadgetView } from "./gadget.js";
import { showGallery } from "./gallery.js";
import { GameView } from "./game.js";

/** @import { Example } from "./gallery.js" */

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") complain(event.reason.message);
});

/** @type {import("./api.js").Catalogue} */
const catalogue = await ask("catalogue", {});
/** @type {Example[]} */
const examples = await (await fetch("gallery.json")).json();
const [game, gadget] = [new GameView(catalogue.games), new GadgetView(catalogue.gadgets)];
/** @type {GameView | GadgetView} */
let view = game;

async function route() {
  cancel();
  complain("");
  const [name, state] = location.hash.slice(1).split(/=(.*)/s);
  const example = examples.find((one) => one.view === name);
  const shown = !example ? "gallery" : name === "gadget" ? name : "table";
  document.querySelectorAll("main").forEach((main) => (main.hidden = main.id !== shown));
  document.querySelectorAll("nav a").forEach((tab) => (tab.ariaCurrent = String(tab.id === `${example ? name : shown}-tab`)));
  for (const id of ["save", "export", "share"]) find(id, HTMLElement).hidden = !example;
  if (!example) return showGallery(examples, catalogue);
  view = name === "gadget" ? gadget : game;
  await view.open(name, state ? JSON.parse(decodeURIComponent(state)) : example.state);
}

/** @param {Blob} contents @param {string} name */
function download(contents, name) {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const [opener, exporter] = [find("open", HTMLInputElement), find("export", HTMLSelectElement)];
opener.onchange = async () => {
  const [file] = opener.files ?? [];
  const [text, format] = [await file.text(), file.name.split(".").slice(1).at(-1)?.toLowerCase() ?? ""];
  const chosen = find("game", HTMLSelectElement).value;
  opener.value = "";
  if (format === "rules") {
    const { name } = await ask("rules", { file: [file.name, text] });
    location.hash = link("play", { start: { game: name, position: "3x3" } });
    return location.reload();
  }
  const start = { game: ["json", "jsonl", "qdimacs", "qcir"].includes(format) ? "" : chosen || "col", position: text, format };
  location.hash = format === "toml" ? link("gadget", { gadget: text }) : link("play", { start });
};
exporter.onchange = async () => {
  const extension = exporter.value;
  exporter.value = "";
  download(await ask("export", { ...view.request(), export: extension }), `figure.${extension}`);
};
find("save", HTMLElement).onclick = async () => {
  if (view === gadget) download(new Blob([gadget.request().gadget]), "gadget.toml");
  else download(await ask("export", { ...view.request(), export: "json" }), "position.json");
};
find("share", HTMLElement).onclick = async () => {
  await navigator.clipboard.writeText(location.href);
  say("share", "Copied");
  setTimeout(() => say("share", "Copy link"), 1500);
};
find("cancel", HTMLElement).onclick = cancel;
find("mono", HTMLElement).onchange = () => (find("gallery", HTMLElement).hidden ? view.refresh() : route());
onhashchange = route;
route();
