// Deleting a game, after asking.

import { call, succeeded } from "../api.js";
import { say } from "../messages.js";
import { live } from "../store.js";
import { confirm, listed } from "../ui.js";

/**
 * Resolves to whether it is gone.
 * @type {(id: string, game: {title: string, players: {name: string}[]}) => Promise<boolean>}
 */
export async function deleteGame(id, { title, players }) {
  const who = listed(players.map((player) => player.name));
  const which = who ? `${title}, with ${who}.` : `${title}.`;
  const inPlay = id === live.table.game_id && !live.state.game.over;
  const warning = inPlay
    ? "It is being played on the table, and will end for everyone. This cannot be undone."
    : "This cannot be undone.";
  const question = { title: "Delete this game?", text: `${which} ${warning}`, yes: "Delete" };
  if (!(await confirm({ ...question, danger: true }))) return false;
  if (!succeeded(await call("DELETE", `/api/history/${encodeURIComponent(id)}`))) return false;
  say("The game is deleted.");
  return true;
}
