// The cards that the box remembers between games.

import { button, capital, confirm, field, h, icon, sheet, stepper } from "../../ui.js";
import { cardFace, price } from "./cards.js";
import { effectFields, effectOf, formFor, nameField } from "./effects.js";

const DECKS = ["green", "gold", "explore"];
const HIGHEST_PRICE = 20;
const UNKNOWN = -1;

export const library = { title: "Cards", view };

const same = (a, b) => a.toLowerCase() === b.toLowerCase();

function view(page) {
  const { ui } = page;
  const edit = (card) => () => (ui.editing = { was: card.name, form: formFor(card) });
  const one = (card) => {
    const face = [cardFace(card), card.cost !== null && price(card.cost)];
    const look = { key: card.name, class: ["th-card", card.deck] };
    return page.joined ? button(face, edit(card), look) : h("div.spread", look, face);
  };
  const section = (deck) => {
    const cards = page.library.cards.filter((card) => card.deck === deck);
    const article = deck === "explore" ? "an" : "a";
    return h(
      "section.card.stack",
      h("h2", `${capital(deck)} cards`),
      cards.length ? cards.map(one) : h("p.soft", "None yet."),
      page.joined &&
        button([icon("plus"), `Add ${article} ${deck} card`], edit({ deck }), { class: "quiet" }),
    );
  };
  return [
    h(
      "p.soft",
      "The box remembers each card that you name in a game. Changes here count from the next game.",
    ),
    DECKS.map(section),
    ui.editing && editor(page, ui.editing),
  ];
}

function editor(page, { was, form }) {
  const { deck } = form;
  const close = () => (page.ui.editing = null);
  const drop = () => page.editLibrary({ deck, name: was, remove: true });
  const save = async () => {
    const name = form.name.trim();
    if (!name) return page.say("Give the card a name.", { bad: true });
    const renamed = !was || !same(was, name);
    if (renamed && page.library.cards.some((card) => card.deck === deck && same(card.name, name))) {
      return page.say(`The ${deck} deck already has ${name}.`, { bad: true });
    }
    const card = { ...effectOf(form), ...(form.cost !== null && { cost: form.cost }) };
    if (!(await page.editLibrary({ deck, name, card }))) return null;
    if (was && renamed) await drop();
    return close();
  };
  const remove = async () => {
    const sure = await confirm({ title: `Forget ${was}?`, yes: "Forget it", danger: true });
    return sure && (await drop()) && close();
  };
  const cost = stepper({
    label: "Price",
    value: form.cost ?? UNKNOWN,
    min: UNKNOWN,
    max: HIGHEST_PRICE,
    format: (value) => (value === UNKNOWN ? "?" : value),
    onchange: (to) => (form.cost = to === UNKNOWN ? null : to),
  });
  return sheet(
    { title: was ?? `A new ${deck} card`, onclose: close },
    nameField(form),
    deck !== "explore" && field("Price", cost, "In compasses."),
    effectFields(form),
    h(
      "div.even.th-send",
      was && button([icon("bin"), "Forget"], remove),
      button("Save", save, { class: "primary big" }),
    ),
  );
}
