// Whose turn has just ended, and the moments after zero in which its guide may still be tapping.

import { redraw } from "../../dom.js";
import { activeSeat } from "../../ui.js";

/**
 * @typedef {{name: string, guide: string | null}} Player
 * @typedef {object} Game
 * @property {Player[]} players
 * @property {string | null} active
 * @property {number} round
 * @property {boolean} over
 * @property {boolean} racing
 * @typedef {object} Page
 * @property {Game} game
 * @property {string | null} me
 * @property {boolean} joined
 * @property {{late_exit_ms: number}} limits
 * @property {(type: string) => unknown} offer
 * @property {{lastRace?: Game | null, lingerTimer?: ReturnType<typeof setTimeout>}} ui
 */

/**
 * The turn whose exit this phone may still call, now that its time is up.
 * @param {Page} page
 */
export function lateTurn({ game, me, joined, offer }) {
  if (game.racing || !joined || !offer("verdict")) return null;
  const seat = activeSeat(game);
  const { name, guide } = game.players[(seat > 0 ? seat : game.players.length) - 1];
  if (me !== null && me !== (guide ?? me)) return null;
  return { player: name, round: seat === 0 ? game.round - 1 : game.round };
}

/**
 * The game as it stood at zero, for as long as the verdict buttons should stay where they were.
 * @param {Page} page
 */
export function lingering(page) {
  const { game, ui } = page;
  const [late, race] = [lateTurn(page), ui.lastRace];
  if (late && race?.active === late.player && race.round === late.round) {
    ui.lingerTimer ??= setTimeout(() => {
      ui.lastRace = null;
      redraw();
    }, page.limits.late_exit_ms);
    return race;
  }
  clearTimeout(ui.lingerTimer);
  ui.lingerTimer = undefined;
  ui.lastRace = game.racing ? game : null;
  return null;
}
