// The timer and the scores, to be read across a room. It needs no code.

import { gameModule, lazy, pageFor } from "../modules.js";
import { live } from "../store.js";
import { badge, countdown, h, icon, iconButton, scoreboard } from "../ui.js";
import { msg } from "../words.js";
import { portrait, winnersTitle } from "./table.js";

export function view(ui) {
  const { state, table } = live;
  const { game } = state;
  const fill = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  const tools =
    document.fullscreenEnabled &&
    iconButton("M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", msg("Full screen"), fill, {
      class: "quiet",
    });
  if (!game)
    return {
      title: msg("Game night"),
      tools,
      body: h("h2.tv-idle", msg("The table is free. Start a game on the box or a phone.")),
    };
  const module = gameModule(game.kind);
  if (ui.id !== table.game_id) Object.assign(ui, { id: table.game_id, own: {} });
  // A room is watching, whoever's phone is behind the screen.
  const page = Object.assign(pageFor(game.kind, ui.own), {
    me: null,
    seat: null,
    secret: null,
    myTurn: false,
  });
  const active = game.over || module?.headline?.(page)?.turnless ? null : game.active;
  // A turn clock shares the heading, where it takes no height from a game that has more to show.
  const clock = table.clock && lazy("./turn-clock.js")?.tv();
  const clockLeads = clock && module?.clockLeads?.(page);
  const hasRace = !table.clock && state.timer.turn_ms > 0;
  const plain = () => h("div.tv-columns", hasRace && countdown(), scoreboard(game));
  return {
    title: table.title,
    subtitle: table.stage,
    tools,
    body: module && [
      h(
        "div.tv-turn",
        game.over
          ? [icon("trophy"), game.winners.map((name) => portrait(game, module, name))]
          : active && (portrait(game, module, active) || badge(active)),
        h(
          "div",
          (game.over || active) && h("h2", game.over ? winnersTitle(game) : active),
          h("p", state.timer.paused ? msg("Paused.") : game.waiting),
        ),
        !clockLeads && clock,
      ),
      h(
        "div.tv-game",
        { class: `game-${game.kind}`, style: { "--players": game.players.length } },
        clockLeads ? clock : (module.tv ?? plain)(page),
      ),
    ],
  };
}
