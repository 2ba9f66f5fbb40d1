// The page of a game that has only rules: a button for each thing that it offers, and the scores.

import { button, h, scoreboard } from "./ui.js";

/**
 * @typedef {{ command: { type: string }, label: string }} Offer
 * @typedef {object} Page
 * @property {{ active: string | null }} game
 * @property {{ legal: Offer[] }} state
 * @property {boolean} joined
 * @property {(command: object) => unknown} send
 */

// The page around a game has its own buttons for these.
const SHELL_COMMANDS = ["undo", "redo"];

export const rules = () => h("p", "Whoever's turn it is chooses one of the buttons.");

/** @param {Page} page */
export function play({ game, state, joined, send }) {
  const offers = state.legal.filter(({ command }) => !SHELL_COMMANDS.includes(command.type));
  const buttons = offers.map(({ label, command }) =>
    button(label, () => send(command), { class: "big", means: `${game.active} ${label}` }),
  );
  return [joined && h("div.stack", buttons), scoreboard(game)];
}
