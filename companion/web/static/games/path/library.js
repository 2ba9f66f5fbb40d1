// The printed cards that the table has traced, and which action passes each trap.

import {
  button,
  capital,
  confirm,
  counted,
  h,
  icon,
  iconButton,
  sheet,
  textField,
} from "../../ui.js";
import { editor, openEditor } from "./editor.js";
import { actionPicture, trapPicture } from "./pictures.js";
import { SIZES } from "./spaces.js";

export const library = { title: "Path cards", view };

export function trapPairs(traps) {
  const pair = ([trap, action]) =>
    h(
      "li",
      h("span", icon(trapPicture(trap)), capital(trap)),
      icon("right"),
      h("span", icon(actionPicture(action)), capital(action)),
    );
  return h("ul.path-pairs", Object.entries(traps).map(pair));
}

function view(page) {
  const {
    ui,
    joined,
    library: { cards, traps },
  } = page;
  const trace = () => openEditor(ui, { size: cards.at(-1)?.size ?? 6 });
  return [
    h(
      "p.soft",
      "Trace a printed card once, and the box can deal it and judge it on any night. A saved path stays hidden, here too.",
    ),
    joined && button([icon("edit"), "Trace a card"], trace, { class: "primary big" }),
    SIZES.map(([size, name]) =>
      shelf(
        page,
        name,
        cards.filter((card) => card.size === size),
      ),
    ),
    h(
      "section.card.stack",
      h(
        "div",
        h("h2", "Traps and their actions"),
        h("small", "The rulebook does not list these pairs. Check them against your own game."),
      ),
      trapPairs(traps),
      joined && button("Change the actions", () => (ui.pairs = Object.entries(traps))),
    ),
    editor(page),
    ui.pairs && pairsSheet(page),
  ];
}

function shelf(page, board, cards) {
  const remove = async (name) => {
    const text = `${name} will have to be traced again. A game that has it keeps it.`;
    if (await confirm({ title: "Remove this card?", text, yes: "Remove", danger: true }))
      await page.editLibrary({ remove: name });
  };
  const row = ({ name }) =>
    h(
      "li.spread",
      { key: name },
      h("bdi.grow", name),
      page.joined && iconButton("bin", `Remove ${name}`, () => remove(name), { class: "quiet" }),
    );
  return h(
    "section.card",
    h(
      "div.spread",
      h("h2", `${board} board`),
      h("small", cards.length ? counted(cards.length, "card") : "No cards yet"),
    ),
    cards.length > 0 && h("ul.list", cards.map(row)),
  );
}

function pairsSheet(page) {
  const { ui } = page;
  const close = () => (ui.pairs = null);
  const save = async () =>
    (await page.editLibrary({ traps: Object.fromEntries(ui.pairs) })) && close();
  const one = (pair) =>
    textField({
      label: capital(pair[0]),
      value: pair[1],
      onchange: (to) => (pair[1] = to),
      maxlength: 12,
      required: true,
      autocapitalize: "none",
    });
  return sheet(
    { title: "What passes each trap?", onclose: close },
    h(
      "form.stack",
      { onsubmit: save },
      h("div.grid", ui.pairs.map(one)),
      h("small", "One word each. They count from the next game."),
      button("Save", null, { type: "submit", class: "primary" }),
    ),
  );
}
