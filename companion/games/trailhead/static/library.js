// The cards that the box remembers between games.

import { button, capital, confirm, h, icon, sameName, sheet } from "../../ui.js";
import { cardFace, price } from "./cards.js";
import {
  changedKeys,
  effectFields,
  effectOf,
  formFor,
  nameField,
  priceField,
  UNKNOWN_PRICE,
} from "./effects.js";

const DECKS = ["green", "gold", "explore"];

export const library = { title: "Cards", view };

function view(page) {
  const { ui } = page;
  // A form that was closed unsaved comes back as it was left, unless its card has changed.
  ui.drafts ??= new Map();
  const edit = (card) => () => {
    const key = JSON.stringify(card);
    if (!ui.drafts.has(key)) ui.drafts.set(key, { key, card, form: formFor(card) });
    ui.editing = ui.drafts.get(key);
  };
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

function editor(page, { key, card, form }) {
  const { deck, name: was } = card;
  const close = () => (page.ui.editing = null);
  const send = async (change) => {
    if (!(await page.editLibrary({ deck, ...change }))) return;
    page.ui.drafts.delete(key);
    close();
  };
  const save = () => {
    const name = form.name.trim();
    if (!name) return page.say("Give the card a name.", { bad: true });
    const clashes = (other) => other.deck === deck && other.name !== was && sameName(other.name, name);
    if (name !== was && page.library.cards.some(clashes)) {
      return page.say(`The ${deck} deck already has ${name}.`, { bad: true });
    }
    const opened = formFor(card);
    const only = [...changedKeys(form, opened), ...(form.cost === opened.cost ? [] : ["cost"])];
    const entry = { ...effectOf(form), ...(form.cost !== null && { cost: form.cost }) };
    return send({ name, was, card: entry, only });
  };
  const remove = async () => {
    const sure = await confirm({ title: `Forget ${was}?`, yes: "Forget it", danger: true });
    return sure && send({ name: was, remove: true });
  };
  return sheet(
    { title: was ?? `A new ${deck} card`, onclose: close },
    nameField(form),
    deck !== "explore" && priceField(form, { least: UNKNOWN_PRICE, hint: "In compasses." }),
    effectFields(form),
    h(
      "div.even.th-send",
      was && button([icon("bin"), "Forget"], remove),
      button("Save", save, { class: "primary big" }),
    ),
  );
}
