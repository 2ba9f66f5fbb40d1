import { h } from "../../ui.js";
import { limits, symbol } from "./symbols.js";

const point = (lead, ...words) => h("li", h("b", `${lead} `), words);

export function rules() {
  const { move_cost, max_markers, refresh_cost, override_cost } = limits();
  const { caps, hand_limits: hand, tile_costs: costs } = limits();
  return [
    h("p", "Get to the trailhead before the others, or outlast them all."),
    h(
      "ol",
      point("Roll.", "Up to three throws, keeping any dice between them. Take what they show."),
      point(
        "Act,",
        `as often as you can afford. ${move_cost} markers `,
        symbol("marker"),
        ` move you one tile, and with ${max_markers + 1} you have to go. Compasses `,
        symbol("compass"),
        ` buy cards; ${refresh_cost} changes those on sale.`,
      ),
      point(
        "Drink.",
        "Pay your tile's water ",
        symbol("water"),
        ". If you cannot pay it all, you are out.",
      ),
    ),
    h(
      "ul",
      point(
        "Carry at most",
        `${caps.water} water, ${caps.compasses} compasses, ${hand.green} green cards and ${hand.gold} gold into the next turn.`,
      ),
      point("Green cards", "work once. Gold ones work every turn."),
      point(
        "Three alike in one throw",
        `draws an explore card, which binds everyone. ${override_cost} compasses, from anyone, replace it.`,
      ),
      point("The mine", `costs what its finder says: ${costs[0]} to ${costs.at(-1)} water.`),
      point("Two trails:", "your first move picks your branch."),
      point(
        "Dutchman's Gold:",
        "rest for a turn at the trailhead, leave for free on the next, and race to the mine and back.",
      ),
    ),
  ];
}
