// Survival cards: buying, using, describing and discarding them, and changing the market.

import { activePlayer, button, capital, chip, field, fold, h, segmented } from "../../ui.js";
import { effectFields, effectOf, formFor, knownCards, naming } from "./effects.js";
import { finish, opener } from "./sitting.js";
import { cardName, cardText } from "./supplies.js";
import { amount, countOf, symbol } from "./symbols.js";

const MARKETS = { green: "Change both", gold: "Change it" };

const mayAct = ({ phase }) => phase === "reroll" || phase === "act";
const named = (card) => (card.name ? { name: card.name } : {});
const isFor = (card) => (offer) => (offer.command.name ?? null) === card.name;

export function describer(page, card, player) {
  return opener(page, "describe", { card, player, form: formFor(card) });
}

export function cardsSheet(page) {
  const { game } = page;
  const player = activePlayer(game);
  const others = game.players.filter((other) => other !== player && other.cards.length);
  const explore = page.offer("explore");
  return {
    title: "Cards",
    body: [
      player.cards.map((card) => heldCard(page, player, card)),
      mayAct(game)
        ? market(page, player)
        : h("p.note", "Cards are bought and used after the roll."),
      others.length > 0 &&
        fold(
          "Other players' cards",
          others.map((other) => [
            chip(other.name),
            other.cards.map((card) => heldCard(page, other, card)),
          ]),
        ),
      explore && button("Draw an explore card", () => finish(page, explore.command)),
    ],
  };
}

function heldCard(page, holder, card) {
  const own = holder.name === page.game.active;
  const uses = own && card.deck === "green" ? page.offers("use").filter(isFor(card)) : [];
  const use = ({ command }) => {
    const label = ["Use", command.target && ["on", command.target], command.branch].flat();
    return button(h("bdi", label.filter(Boolean).join(" ")), () => finish(page, command), {
      class: "primary",
    });
  };
  const useNew = () =>
    button("Use", opener(page, "use", { card, form: formFor(card) }), { class: "primary" });
  const discard = { type: "discard", deck: card.deck, ...named(card), target: holder.name };
  const acting = mayAct(page.game) && holder.alive;
  return h(
    "div.th-card.stack",
    { class: card.deck, role: "group", "aria-label": cardName(card) },
    cardFace(card),
    uses.length > 0 && h("div.grid.th-uses", card.text ? uses.map(use) : useNew()),
    h(
      "div.even",
      button("Describe", describer(page, card, holder.name)),
      acting && button("Discard", () => finish(page, discard)),
    ),
  );
}

export function cardFace(card) {
  const text = card.text ? cardText(card) : "The box does not know what it does.";
  return h(
    "span.grow",
    h("bdi.title", cardName(card)),
    h("small", card.name && [capital(card.deck), text && " · "], text),
  );
}

export const price = (cost) =>
  h(
    "span.th-cost",
    cost,
    symbol("compass"),
    h("span.unseen", cost === 1 ? " compass" : " compasses"),
  );

function market(page, player) {
  const { game } = page;
  const purse = player.compasses + (game.banked ? 0 : countOf(game.dice, "compass"));
  const buys = page.offers("buy");
  // A gold card works from now on, so the box asks about it at once.
  const buy = (command, text) => {
    const card = { deck: command.deck, name: command.name ?? null };
    const ask = command.deck === "gold" && !text;
    return finish(page, command, ask ? describer(page, card, player.name) : undefined);
  };
  const known = ({ command, label, text }) =>
    button([cardFace({ ...command, text }), price(command.cost)], () => buy(command, text), {
      class: ["th-card", command.deck],
      "aria-label": `${label} for ${amount(command.cost, "compass")}`,
    });
  const atAnyPrice = (deck) => {
    const most = buys.find(({ command }) => command.deck === deck && !command.name)?.most ?? 0;
    const one = (cost) =>
      button(cost || "Free", () => buy({ type: "buy", deck, cost }), {
        "aria-label": `${cost || "Free"}: a ${deck} card`,
      });
    const costs = [...Array.from({ length: most }, (_, n) => n + 1), 0];
    const change = page.offers("refresh").find(({ command }) => command.deck === deck);
    return h(
      "div.th-card.stack",
      { class: deck, role: "group", "aria-label": `${capital(deck)} cards on sale` },
      h(
        "div.spread",
        h("span.grow", h("b.title", `A ${deck} card`), h("small", "Tap its price.")),
        change &&
          button([MARKETS[deck], price(1)], () => finish(page, change.command), { class: "quiet" }),
      ),
      h("div.th-prices", costs.map(one)),
    );
  };
  return [
    h("h3.eyebrow", `Buy, with ${amount(purse, "compass")}`),
    Object.keys(MARKETS).map(atAnyPrice),
    buys.filter(({ command }) => command.name).map(known),
  ];
}

/** Typing a known name into an untouched form is the same as tapping that name. */
function meant(page, { card, form }) {
  const name = form.name.trim();
  const untouched = JSON.stringify(effectOf(form)) === JSON.stringify(effectOf(formFor(card)));
  if (!untouched || name === card.name) return form;
  const known = knownCards(page, form).find(
    (other) => other.text && other.name.toLowerCase() === name.toLowerCase(),
  );
  return known ? formFor(known) : form;
}

/** A blank form leaves alone what the box knows of that name, unless it was blanked on purpose. */
function described(page, open) {
  const form = meant(page, open);
  const effect = effectOf(form);
  const name = form.name.trim();
  const says = Object.keys(effect).length || open.card.effect;
  return { ...(name && { name }), ...(says && { effect }) };
}

export function useSheet(page, open) {
  const { game } = page;
  const { card, form } = open;
  if (!page.offers("use").some(isFor(card))) return null;
  const forks = form.effect.steps > 0 && game.players.some((p) => p.alive && p.tile === 0);
  const asksWay = forks && game.variant === "two_trails";
  open.branch ??= "left";
  const use = (target) =>
    finish(page, {
      type: "use",
      ...described(page, open),
      target,
      ...(asksWay && { branch: open.branch }),
    });
  const on = ({ name }) =>
    button(h("bdi", `Use on ${name}`), () => use(name), { class: "primary" });
  const onchange = (branch) => (open.branch = branch);
  return {
    title: `Use ${card.name ?? "a green card"}`,
    body: [
      !card.name && naming(page, form),
      effectFields(form),
      asksWay && field("At the fork", branchChoice(open.branch, onchange)),
      h("small", "If it does something else, use it as it is, and then tap Correct."),
      form.effect.who === "chosen"
        ? h("div.grid.th-uses", game.players.filter((player) => player.alive).map(on))
        : h(
            "div.grid.th-send",
            button("Use it", () => use(), { class: "primary big" }),
          ),
    ],
  };
}

export function branchChoice(value, onchange) {
  const choices = ["left", "right"].map((branch) => [branch, capital(branch)]);
  return segmented({ label: "Branch", value, choices, onchange });
}

export function describeSheet(page, open) {
  const { game } = page;
  const { card, form, player } = open;
  const explore = card.deck === "explore";
  // What was typed of one explore card must not land on the next.
  if (explore && (open.drawn ??= game.explore) !== game.explore) return null;
  const save = () => {
    const fields = described(page, open);
    if (!Object.keys(fields).length) return (page.ui.sheet = null);
    if (card.name && fields.name !== card.name) {
      Object.assign(fields, { name: card.name, new_name: fields.name });
    }
    return finish(page, { type: "describe", deck: card.deck, player, ...fields });
  };
  return {
    title: card.name ?? `What does the ${card.deck} card do?`,
    body: [
      naming(page, form),
      effectFields(form),
      h("div.grid.th-send", button("Save", save, { class: "primary big" })),
    ],
  };
}
