// After the game: each path, and how far its player got.

import { chip, counted, h } from "../../ui.js";
import { board } from "./board.js";
import { escapeWords } from "./forest.js";
import { readCard, spokenCard } from "./spaces.js";

function result(player, seat) {
  const marks = player.card && readCard(player.card);
  const steps = marks
    ? `${player.best} of ${counted(marks.length - 1, "step")}`
    : `Best: ${counted(player.best, "step")} in a row`;
  // A person may call the exit without having called each step.
  const reached =
    marks && (player.escaped ? marks.length - 1 : Math.min(player.best, marks.length - 1));
  return h(
    "li.card",
    { class: `seat-${seat}` },
    chip(player.name, seat),
    marks &&
      board({
        size: player.size,
        marks,
        whole: true,
        reached,
        pawn: !player.escaped && marks[reached].space,
        label: `The path: ${spokenCard(marks)}.`,
      }),
    h(
      "p",
      { class: player.escaped ? "good" : "soft" },
      player.escaped ? escapeWords(player) : steps,
    ),
  );
}

export function review(game) {
  return h("ul.path-review", { "aria-label": "How far each player got" }, game.players.map(result));
}
