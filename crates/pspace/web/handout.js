// The page that `pspace draw` writes.

import { find, say } from "./dom.js";
import { Panes, stepper } from "./panes.js";

const data = JSON.parse(find("data", HTMLScriptElement).text);
document.title = data.title;
say("title", data.title);
stepper(find("steps", HTMLElement), new Panes(find("panes", HTMLElement)), data.frames);
