// A phone that was lent to a player hides that player's card, until the table agrees to show it.

import { callWithPress, succeeded } from "../../api.js";
import { keep, kept } from "../../store.js";

const KEY = "path-lent"; // kept on the phone, since a child can reload a page
const MAX_KEPT = 50;

/** @typedef {{table: {game_id: string}}} Page */

/** @returns {string[]} */
const hidden = () => kept(KEY) ?? [];

/** @type {(page: Page, seat: number) => string} */
const mark = (page, seat) => `${page.table.game_id} ${seat}`;

/** @type {(page: Page, seat: number) => boolean} */
export const isHidden = (page, seat) => hidden().includes(mark(page, seat));

/** @type {(page: Page, seat: number) => void} */
export function hideCard(page, seat) {
  keep(KEY, [...hidden(), mark(page, seat)].slice(-MAX_KEPT));
}

/** @type {(page: Page, seat: number) => Promise<void>} */
export async function unhideCard(page, seat) {
  if (!succeeded(await callWithPress("POST", "/ui/unhide", {}, {}))) return;
  const others = hidden().filter((other) => other !== mark(page, seat));
  keep(KEY, others);
}
