// Putting right one player's exit, seconds or traced card, at any time.

import { secondsStepper } from "../../race.js";
import { activeSeat, button, chip, field, fold, h, icon, msg, sheet, stepper, toggle } from "../../ui.js";
import { openEditor } from "./editor.js";
import { isHidden } from "./lending.js";
import { readCard } from "./spaces.js";

/**
 * @typedef {{name: string, size: number, seconds: number, escaped: boolean, left_ms: ?number}} Player
 * @typedef {{escaped?: boolean, left_ms?: number, seconds?: number}} Changes Only what was touched.
 * @typedef {object} Game
 * @property {Player[]} players
 * @property {string | null} active
 * @property {number} round
 * @property {boolean} over
 * @property {boolean} library
 * @property {string} judge
 * @property {string} tie
 * @property {string[]} traps
 * @typedef {object} Page
 * @property {Game} game
 * @property {{game_id: string}} table
 * @property {string | null} me
 * @property {{cards: Record<string, string>} | null} secret
 * @property {{correcting?: number | null, changes?: Record<number, Changes>}} ui
 * @property {(command: object, how?: {anyway: boolean}) => Promise<boolean>} send
 */

/** @param {Page} page */
export function corrections(page) {
  const { game, ui } = page;
  if (game.over && game.judge !== "human") return null;
  const players = game.players.map(({ name }, seat) =>
    button(chip(name, seat), () => (ui.correcting = seat), { "aria-label": msg("Correct {player}", { player: name }) }),
  );
  return [
    h("div.card.path-phone", fold(msg("Put something right"), h("div.row", players))),
    ui.correcting != null && form(page, ui.correcting),
  ];
}

/** @type {(page: Page, seat: number) => unknown} */
function form(page, seat) {
  const { game, ui } = page;
  const player = game.players[seat];
  const drafts = (ui.changes ??= {});
  const changes = (drafts[seat] ??= {});
  const { escaped, left_ms, seconds } = { ...player, ...changes };
  const up = activeSeat(game);
  const hasPlayed = game.over || game.round > 1 || seat < up;
  const close = () => (ui.correcting = null);
  const save = async () => {
    for (const command of commands(player, changes)) {
      if (!(await page.send({ ...command, player: player.name }))) return;
    }
    delete drafts[seat];
    close();
  };
  return sheet(
    { title: msg("Correct {player}", { player: player.name }), onclose: close },
    game.judge === "human" &&
      toggle({
        label: msg("Escaped"),
        hint: hasPlayed ? msg("In their last finished turn.") : msg("They have not finished a turn yet."),
        value: escaped,
        disabled: !hasPlayed,
        onchange: (/** @type {boolean} */ to) => (changes.escaped = to),
      }),
    game.judge === "human" &&
      game.tie === "time" &&
      escaped &&
      field(
        msg("Seconds left at the exit"),
        stepper({
          label: msg("Seconds left"),
          value: (left_ms ?? 0) / 1000,
          max: player.seconds,
          onchange: (/** @type {number} */ to) => (changes.left_ms = to * 1000),
        }),
        null,
      ),
    !game.over &&
      field(
        msg("Each turn"),
        secondsStepper(msg("Each turn"), seconds, (/** @type {number} */ to) => (changes.seconds = to)),
        null,
      ),
    retraceButton(page, seat, close),
    escaped &&
      !player.escaped &&
      !game.over &&
      seat >= up &&
      h("p.note.warn", icon("warning"), msg("This ends the game after round {round}.", { round: game.round - 1 })),
    button(msg("Save"), save, { class: "primary" }),
  );
}

/** @type {(player: Player, changes: Changes) => object[]} */
function commands(player, changes) {
  const { escaped, left_ms, seconds } = { ...player, ...changes };
  const exitChanged = escaped !== player.escaped || (escaped && left_ms !== player.left_ms);
  return [
    ...(seconds === player.seconds ? [] : [{ type: "set_seconds", seconds }]),
    ...(exitChanged ? [{ type: "set_escaped", escaped, left_ms }] : []),
  ];
}

/** @type {(page: Page, seat: number, close: () => void) => unknown} */
function retraceButton(page, seat, close) {
  const { game, ui, me, secret } = page;
  const { name, size } = game.players[seat];
  if (game.over || !game.library || isHidden(page, seat)) return null;
  if (name === me && game.players.length > 1) return null;
  const known = secret && Object.hasOwn(secret.cards, name);
  const open = () => {
    close();
    openEditor(ui, {
      size,
      title: msg("{player}'s card, for this game", { player: name }),
      marks: known ? readCard(secret.cards[name]) : [],
      traps: game.traps,
      store: (card) => page.send({ type: "set_card", player: name, card: card.path }),
    });
  };
  return button([icon("edit"), msg("Trace the card again")], open);
}
