// The path game on a phone.

import { pageFor } from "../../modules.js";
import { h, msg } from "../../ui.js";
import { animalOf, forestOnTv } from "./forest.js";
import { trapPairs } from "./library.js";
import { review } from "./review.js";

export { library } from "./library.js";
export { headline, play } from "./play.js";
export { finishOptions, setup, startOptions } from "./setup.js";
export { lingering } from "./turns.js";
export { animalOf as portrait, review };

export const stylesheet = "path.css";

export const tv = (page) => (page.game.over ? review(page.game) : forestOnTv(page));

export function rules() {
  const traps = pageFor("path", {}).library?.traps;
  return [
    h(
      "p",
      msg("You have a hidden path through the forest. Walk all of it, start to exit, within one turn."),
    ),
    h(
      "ol",
      h("li", msg("Point the arrow, then press GO to take one step.")),
      h("li", msg("OK: go on. Lost: back to the start, with the clock running.")),
      h("li", msg("A trap sends you back too. Next time, do its action just before you step on it.")),
      h("li", msg("Your path never changes, so remember it.")),
      h("li", msg("After an escape, the rest of that round get one last try.")),
    ),
    traps && trapPairs(traps),
  ];
}
