// What everybody may see of a game in progress, on a phone or a TV.

import { activePlayer, capital, countdown, h, icon, scoreboard } from "../../ui.js";
import { duration } from "../../race.js";
import { board } from "./board.js";
import { trapPicture, VERDICTS } from "./pictures.js";
import { boardName, readMark, spokenCard, turned } from "./spaces.js";

/** The board with the pawn, or with a person guiding the last step's arrow. `card` is a guide's. */
export function scene({ game, state }, { aim, turns = 0, card } = {}) {
  const player = activePlayer(game);
  const shared = { size: player.size, pawn: game.position, turns };
  let picture;
  if (card) {
    picture = board({
      ...shared,
      marks: card,
      whole: true,
      label: `The card: ${spokenCard(card)}.`,
    });
  } else if (state.timer.paused) {
    picture = h("p.path-blank", icon("pause"), "Paused"); // or a pause would be time to study
  } else if (game.position) {
    const marks = game.trail?.map(readMark) ?? [];
    const found = marks.length > 1 ? ` Found so far: ${spokenCard(marks)}.` : "";
    const label = `The ${boardName(player.size)} board. The pawn is on ${game.position}.${found}`;
    picture = board({ ...shared, marks, start: game.start, aim, label });
  } else if (game.racing && game.direction) {
    const to = turned(game.direction, -turns);
    picture = h(
      "p.path-blank.stepped",
      h("span.race-flash", { key: game.steps }, icon(to)),
      `Step ${game.steps}: ${to}`,
    );
  } else {
    picture = h(
      "p.path-blank",
      icon("person"),
      game.racing ? "No step yet" : "The guide sets the start",
    );
  }
  return h("div.path-scene", { class: `seat-${game.players.indexOf(player)}` }, picture);
}

export function verdict(game) {
  if (!game.verdict) return h("p.path-verdict");
  const { word, picture, tone } = VERDICTS[game.verdict];
  return h(
    "p.path-verdict.race-flash",
    { key: `${game.steps} ${game.verdict}`, class: [tone, game.trap?.length > 6 && "long"] },
    h("b", icon(game.trap ? trapPicture(game.trap) : picture), capital(game.trap ?? word)),
    game.remedy && h("span", `Action: ${game.remedy}`),
  );
}

/** The log says only that a step was taken, so a screen reader is told the rest here. */
export function spokenVerdict(game) {
  const back = game.position ? `Back to ${game.position}.` : "Back to the start.";
  const trap = game.trap ? `${capital(game.trap)}! Its action is ${game.remedy}.` : "A trap!";
  const words = {
    ok: game.position ? `OK, ${game.position}.` : "OK.",
    lost: `Lost. ${back}`,
    trap: `${trap} ${back}`,
  };
  const text = game.racing && (words[game.verdict] ?? (game.direction && capital(game.direction)));
  return h(
    "div.unseen",
    { role: "status" },
    text && h("p", { key: `${game.steps} ${text}` }, text),
  );
}

export function escapeWords({ left_ms }) {
  return left_ms ? `Escaped, ${(left_ms / 1000).toFixed(1)}\u00a0s left` : "Escaped just in time";
}

export function standings(game) {
  const about = (player) =>
    player.escaped ? escapeWords(player) : `${boardName(player.size)}, ${duration(player.seconds)}`;
  return h(
    "section.stack.path-standings",
    h("h2.eyebrow", "Most right steps in a row"),
    scoreboard(game, about),
  );
}

export function forestOnTv(page) {
  const { game } = page;
  return h(
    "div.tv-columns.path-tv",
    scene(page),
    h("div.stack", countdown(), verdict(game)),
    scoreboard(game, (player) => player.escaped && "Escaped"),
  );
}
