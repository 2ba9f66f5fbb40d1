// The game on the table: whose turn it is, the game's own view, the winners and the log.

import { helpButton, helpSheet } from "../help.js";
import { about, cameraPart, emblem, gameModule, lazy, pageFor } from "../modules.js";
import { isStarting, startGame } from "../starting.js";
import { live, myName } from "../store.js";
import { send } from "../taps.js";
import { badge, button, h, icon, iconButton } from "../ui.js";
import { allOf, msg, plural, rich, shownName } from "../words.js";
import { rulesButton } from "./bar.js";
import { welcome } from "./join.js";

const RECENT_LINES = 5;
let gameUi = { id: null }; // outlives a look at another view, but not the game

export function view() {
  const { state, table, you } = live;
  const { game } = state;
  if (!game) return { title: msg("Game night"), body: [welcome(), emptyTable()] };
  if (gameUi.id !== table.game_id) gameUi = { id: table.game_id, ui: {} };
  const module = gameModule(game.kind);
  const page = pageFor(game.kind, gameUi.ui);
  page.game = module?.lingering?.(page) ?? game;
  const undo = () => send({ type: "undo" });
  return {
    title: table.title,
    subtitle: [table.stage, shownName(myName() ?? "")].filter(Boolean).join(" · "),
    tools: [
      you.joined &&
        iconButton("undo", msg("Undo"), undo, {
          class: "quiet",
          disabled: !state.undo,
          means: state.undo,
        }),
      rulesButton(game.kind),
    ],
    body: module && [
      welcome(),
      page.game.over ? winners(game, module) : turn(page.game, module, module.headline?.(page)),
      table.clock && lazy("./turn-clock.js")?.strip(),
      (module.usesDice?.(game) ?? about(game.kind)?.has_dice) &&
        !game.over &&
        cameraPart("table")?.lastThrow(),
      state.redo && you.joined && !table.deadline && redo(state.redo),
      h("div.stack", { key: table.game_id, class: `game-${game.kind}` }, module.play(page)),
      log(table.log),
      helpSheet(table.help, about(game.kind)?.cardboard ?? [], gameUi),
      // A new game, or the winner, may come while somebody is reading further down.
      h("span.unseen", { key: `${table.game_id} ${page.game.over}`, onmount: () => scrollTo(0, 0) }),
    ],
  };
}

/** The game's own picture of a player, if it has one, for those who cannot read a name. */
export function portrait(game, module, name) {
  const seat = game.players.findIndex((player) => player.name === name);
  const picture = module.portrait?.(game.players[seat]);
  return picture && h("span.badge.portrait", { class: `seat-${seat}` }, picture);
}

function turn(game, module, own) {
  const active = own?.turnless ? null : game.active;
  const mine = own?.mine ?? (active !== null && active === myName());
  const title =
    own?.title ??
    (active && (mine ? msg("Your turn") : rich("{player}'s turn", { player: h("bdi", active) })));
  return h(
    "div.turn",
    { class: mine && "mine" },
    active && (portrait(game, module, active) || badge(active)),
    h("div.grow", title && h("h2", title), h("p", own?.text ?? game.waiting)),
    helpButton(live.table.help, gameUi),
  );
}

function redo(what) {
  const again = button([icon("redo"), msg("Redo")], () => send({ type: "redo" }));
  return h("div.note", h("span.grow", h("b", msg("Undone:"), " "), what), again);
}

export function winnersTitle({ winners }) {
  if (!winners.length) return msg("Game over");
  return plural("{players} wins", "{players} win", winners.length, { players: allOf(winners) });
}

function winners(game, module) {
  return h(
    "section.card.stack.centre.winners",
    h(
      "div.row.podium",
      h("div.emblem", icon("trophy")),
      game.winners.map((name) => portrait(game, module, name)),
    ),
    h("h2", winnersTitle(game)),
    h("p", game.waiting),
    live.you.joined && rematchButton(game.kind, msg("Play again")),
    h(
      "div.even",
      h("a.button", { href: `#game/${live.table.game_id}` }, msg("How it went")),
      h("a.button", { href: "#new" }, msg("Another game")),
    ),
  );
}

function rematchButton(kind, label) {
  const start = () => startGame("/ui/rematch", { game: kind });
  return button(label, start, { class: "primary big", disabled: isStarting() });
}

export function gameChoices() {
  const one = ({ kind, title, seats: [fewest, most] }) =>
    h(
      "a.card.entry",
      { href: `#new/${kind}` },
      emblem(kind),
      h(
        "span.grow",
        h("b.title", title),
        h(
          "small",
          fewest ? msg("{fewest} to {most} players", { fewest, most }) : msg("For any game"),
        ),
      ),
      icon("next"),
    );
  const { last, games } = live.lobby;
  const again = last && [
    h("span", msg("{game} again", { game: last.title })),
    h("small", allOf(last.players)),
  ];
  return [
    again && live.you.joined && h("div.stack.again", rematchButton(last.game, again)),
    games.map(one),
  ];
}

function emptyTable() {
  return [
    h(
      "div.greeting",
      h("h2", msg("What shall we play?")),
      h("p.soft", msg("Choose here, or on the box.")),
    ),
    gameChoices(),
    h("a.button.big", { href: "#box" }, icon("box"), msg("Use the box's buttons on this screen")),
  ];
}

function log(lines) {
  return (
    lines.length > 0 &&
    h(
      "section.log",
      h(
        "div.spread",
        h("h2.eyebrow", msg("Just now")),
        h("a.button.quiet", { href: `#game/${live.table.game_id}` }, msg("Whole log")),
      ),
      h(
        "ol",
        lines.slice(0, RECENT_LINES).map(({ text }) => h("li", text)),
      ),
    )
  );
}
