// Everyone's supplies and cards, in place of the counter cards.

import { capital, chip, counted, h, icon } from "../../ui.js";
import { FACES, SYMBOLS, symbol } from "./symbols.js";

export const cardName = (card) => card.name ?? `${capital(card.deck)} card`;

/** What a card does, unless its name says just that, as one described on the box does. */
export const cardText = (card) => (card.text === card.name ? "" : card.text);

export function supplies(game) {
  const heading = (face) =>
    h("th", { scope: "col" }, symbol(face), h("span.unseen", SYMBOLS[face].many));
  const row = (player, seat) =>
    h(
      "tr",
      {
        class: [`seat-${seat}`, !player.alive && "out"],
        "aria-current": player.name === game.active ? true : null,
      },
      h(
        "th",
        { scope: "row" },
        h("div.th-who", chip(player.name, seat), h("small", standing(game, player))),
        player.cards.length > 0 && h("div.th-held", player.cards.map(heldCard)),
      ),
      FACES.map((face) => h("td", player[SYMBOLS[face].supply])),
    );
  return h(
    "table.th-supplies",
    { "aria-label": "Supplies" },
    h("thead", h("tr", h("th", { scope: "col" }, "Supplies"), FACES.map(heading))),
    h("tbody", game.players.map(row)),
  );
}

function standing(game, player) {
  if (game.winners.includes(player.name)) return [icon("trophy"), " Winner"];
  if (!player.alive) return "Out";
  return [
    `${player.to_go} to go`,
    player.returning && ", heading back",
    player.skip > 0 && h("b.warn", `, misses ${counted(player.skip, "turn")}`),
  ];
}

function heldCard(card) {
  return h(
    "span.tag",
    { class: card.deck === "gold" ? "warn" : "good" },
    icon("cards"),
    h("bdi", cardName(card), card.deck === "gold" && card.name && " (gold)"),
  );
}
