// Entering the roll that the game waits for.

import { button, capital, h, icon, listed, segmented } from "../../ui.js";
import { act, draft, pad } from "./controls.js";
import { CUBES, cube, pounds, range } from "./pieces.js";

export function rollTitle({ roll, areas }) {
  return roll.ore ? `Roll for ${roll.ore}` : ["Roll for ", h("bdi", areas[roll.area].name)];
}

export function rollPad(page) {
  const own = page.offers("roll").find(({ command }) => !("tin" in command));
  return [
    page.game.roll.ore ? totals(page) : dice(page),
    page.state.devices.dice === "ok" &&
      h("small", "Or roll at the reader, which enters it for you."),
    own && button([icon("die"), own.label], () => act(page, own.command)),
  ];
}

function totals(page) {
  const { ore, prices, modifiers } = page.game.roll;
  const added = modifiers.map(({ add, why }) => `${add < 0 ? "−" : "+"}${Math.abs(add)} (${why})`);
  return [
    pad(
      `Total of the dice for ${ore}`,
      range(0, prices.length - 1),
      (total) => [h("b", total), h("small", pounds(prices[total]))],
      (total) => act(page, { type: "roll", total }),
      (total) => ({ class: "tall", "aria-label": `${total}: ${ore} £${prices[total]}` }),
    ),
    added.length > 0 && h("small", `These prices already count ${listed(added)}.`),
  ];
}

/** The third die sends the roll. */
function dice(page) {
  const rolled = (draft(page).dice ??= {});
  const take = (die, pips) => {
    rolled[die] = pips;
    if (!CUBES.every((each) => each in rolled)) return null;
    draft(page).dice = {};
    return act(page, { type: "roll", ...rolled });
  };
  return CUBES.map((die) =>
    h(
      "div.die",
      h("span", cube(die), h("small", capital(die))),
      segmented({
        label: `${capital(die)} die`,
        value: rolled[die],
        choices: range(0, page.offer("roll").most),
        onchange: (pips) => take(die, pips),
      }),
    ),
  );
}
