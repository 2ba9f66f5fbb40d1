// What lies round the map: the time track, the developments left, and each player's ledger.

import { badge, chip, counted, fold, h, icon, listed } from "../../ui.js";
import { DRAWINGS, ORES, cubeWords, playerCalled, pounds, range, signed } from "./pieces.js";

export const card = (title, ...children) =>
  h("section.card.stack", h("h2.eyebrow", title), children);

/** Tokens on one space stand as they arrived, the first on top. */
export function timeTrack(game, limits) {
  const acting = game.phase === "actions";
  const { passed } = game;
  const unmoved = game.order.filter((name) => !game.track.includes(name) && !passed.includes(name));
  const space = (time) => {
    const here = [...unmoved, ...game.track].filter((n) => playerCalled(game, n).time === time);
    return h(
      "li",
      { "aria-hidden": !here.length, "data-time": time },
      h("small", time),
      here.map((name) => badge(name)),
      here.length > 0 && h("span.unseen", ` time spent: ${listed(here)}`),
    );
  };
  const chips = (names) => names.map((name) => chip(name));
  if (!acting) return card("Order of play", h("p.row", chips(game.order)));
  return card(
    "Time track",
    h("ol.time-track", range(0, limits.time_points).map(space)),
    passed.length > 0 && h("p.row", h("small", "Passed"), chips(passed)),
  );
}

export function developmentsLeft({ developments: left }) {
  const one = (piece, count, label) =>
    h(
      "li",
      { class: !count && "gone" },
      icon(DRAWINGS[piece]),
      h("b", count || 0),
      h("small", label),
    );
  const all = h(
    "ul.developments",
    ["miner", "port", "adit", "train"].map((piece) => {
      const count = left[`${piece}s`];
      return one(piece, count, count === 1 ? piece : `${piece}s`);
    }),
    one("pump", left.pumps.join("·"), "pumps"),
  );
  return card("Developments left", all);
}

function holdings(game, player) {
  const sold = player.sold > 0 && `sold £${player.sold}`;
  const mines = game.mode === "referee" && `${counted(player.mines_left, "mine")} left`;
  const cubes = `${counted(player.cubes_left, "cube")} left`;
  const ore = cubeWords(player, ORES);
  const spare = game.phase === "invest" || !mines ? cubes : mines;
  return [ore && `holds ${ore}`, sold, spare].filter(Boolean).join(" · ");
}

/** A line for each player, which opens to their ledger. */
export function ledgers(game) {
  const one = (player, seat) =>
    fold(
      [
        h("span.grow", chip(player.name, seat), !game.over && h("small", holdings(game, player))),
        player.money !== null && h("b.figure", pounds(player.money)),
        h("span.tag", counted(player.points, "pt")),
      ],
      ledger(game, player),
    );
  return h("div.list.ledgers", game.players.map(one));
}

function ledger(game, player) {
  if (!player.ledger.length) return h("p.soft", "Nothing yet.");
  const purse = game.mode === "referee";
  let balance = 0;
  const row = (entry) =>
    h(
      "tr",
      h("td", entry.turn),
      h("td.words", entry.for),
      h("td", signed(entry.amount)),
      purse && h("td", pounds((balance += entry.amount))),
    );
  return h(
    "table.ledger",
    { "aria-label": `${player.name}'s ledger` },
    h(
      "thead",
      h("tr", h("th", "Turn"), h("th.words", "For"), h("th", "Sum"), purse && h("th", "Has")),
    ),
    h("tbody", player.ledger.map(row)),
  );
}
