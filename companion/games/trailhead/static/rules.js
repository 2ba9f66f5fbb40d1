import { h } from "../../ui.js";
import { symbol } from "./symbols.js";

const point = (lead, ...words) => h("li", h("b", `${lead} `), words);

export function rules() {
  return [
    h("p", "Get to the trailhead before the others, or outlast them all."),
    h(
      "ol",
      point("Roll.", "Up to three throws, keeping any dice between them. Take what they show."),
      point(
        "Act,",
        "as often as you can afford. 3 markers ",
        symbol("marker"),
        " move you one tile, and with 6 you have to go. Compasses ",
        symbol("compass"),
        " buy cards; 1 changes those on sale.",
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
      point("Carry at most", "12 water, 6 compasses, 2 green cards and 1 gold into the next turn."),
      point("Green cards", "work once. Gold ones work every turn."),
      point(
        "Three alike in one throw",
        "draws an explore card, which binds everyone. 3 compasses, from anyone, replace it.",
      ),
      point("The mine", "costs what its finder says: 1 to 3 water."),
      point("Two trails:", "your first move picks your branch."),
      point(
        "Dutchman's Gold:",
        "rest for a turn at the trailhead, leave for free on the next, and race to the mine and back.",
      ),
    ),
  ];
}
