// The score pad on a phone, and across a room.

import { activeSeat, button, chip, h, icon, sheet } from "../../ui.js";
import { fromData, msg } from "../../words.js";
import { hasDice, held, nextEmpty, openRow, rowCount } from "./cells.js";
import { diceCard, die, offerFor, take } from "./dice.js";
import { ending, winnersChoice } from "./ending.js";
import { keypad, openKeypad } from "./keypad.js";
import { pad, trophy } from "./pad.js";
import { aim, summary } from "./words.js";

/** @import {Cell, Game, Page, Player} from "./types.js" */

export { finishOptions, library, setup, startOptions } from "./setup.js";
export { hasDice as usesDice };

export const stylesheet = "scores.css";

const COLUMNS_THAT_FIT = 5;
const COLUMNS_ON_TV = 8;
const ROWS_ON_TV = 6;

/** @param {Page} page */
const takesTurns = ({ game, state }) => hasDice(game) || Boolean(state.timer.players);

/** @param {Game} game */
const isBlank = ({ players }) => players.every(({ cells, added }) => !cells.length && !added.length);

/** @param {Page} page */
export const headline = (page) =>
  takesTurns(page) ? {} : { title: aim(page.game.sheet), mine: false, turnless: true };

/**
 * Everyone's total. In a tally each is a button that adds to it.
 * @type {(game: Game, add?: (seat: number) => unknown) => unknown}
 */
function totals(game, add) {
  /** @type {(player: Player, seat: number) => unknown} */
  const one = (player, seat) => {
    const parts = [
      chip(player.name, seat),
      h("span.spread", h("b.figure", player.score), add && icon("plus"), trophy(game, player)),
    ];
    const label = msg("Add to {player}, who has {points}", {
      player: player.name,
      points: player.score,
    });
    return add
      ? button(parts, () => add(seat), { "aria-label": label, means: `add ${seat}` })
      : h("div.card", parts);
  };
  return h(
    "div.grid.sp-totals",
    { style: { "--players": game.players.length } },
    game.players.map(one),
  );
}

/**
 * The buttons that begin a walk through the empty cells.
 * @param {Page} page
 */
function filling(page) {
  const { game, seat } = page;
  const [row, isRound] = [openRow(game), game.sheet.way === "rounds"];
  if (row >= rowCount(game)) return null;
  /** @type {(label: string, from: number, walk: "across" | "down", primary: boolean) => unknown} */
  const walking = (label, from, walk, primary) => {
    const first = nextEmpty(page, { seat: from, row }, walk);
    return button(label, () => first && openKeypad(page, first, walk), {
      class: ["big", primary && "primary"],
      disabled: !first,
    });
  };
  const all = isRound ? msg("Enter round {number}", { number: row + 1 }) : msg("Fill in the sheet");
  const begun = game.players.some((_, other) => held(game, { seat: other, row }) !== null);
  return [
    h(
      "div.even",
      seat !== null && walking(msg("My points"), seat, "down", true),
      walking(all, 0, "across", seat === null),
    ),
    isRound &&
      button(msg("The others scored 0"), () => page.send({ type: "round", points: {} }), {
        disabled: !begun,
        means: `the others in ${row}`,
      }),
  ];
}

/** @param {Page} page */
function turns({ game, state, ui, send }) {
  const close = () => (ui.asking = null);
  /** @type {(player: Player, seat: number) => unknown} */
  const one = ({ name }, seat) =>
    button(chip(name, seat), async () => (await send({ type: "pass", to: name })) && close());
  return [
    h(
      "div.even",
      !state.timer.players && // a turn clock has its own
        button(msg("Next player"), () => send({ type: "pass" }), { means: `after ${game.active}` }),
      button(msg("Whose turn?"), () => (ui.asking = "turn")),
    ),
    ui.asking === "turn" &&
      sheet(
        { title: msg("Whose turn is it?"), key: "turn", onclose: close },
        game.players.map(one),
      ),
  ];
}

/** @param {Page} page */
export function play(page) {
  const { game, joined } = page;
  const { way, note } = game.sheet;
  const crowded = game.players.length > COLUMNS_THAT_FIT;
  const open = joined && !game.over;
  const offered = (/** @type {Cell} */ cell) => offerFor(page, cell);
  const touch = (/** @type {Cell} */ cell) => {
    const offer = offered(cell);
    return offer ? take(page, offer) : openKeypad(page, cell);
  };
  const seat = takesTurns(page) ? activeSeat(game) : page.seat;
  return [
    open && hasDice(game) && diceCard(page),
    open && ["rounds", "lines"].includes(way) && !hasDice(game) && filling(page),
    way === "tally" && totals(game, open ? (to) => openKeypad(page, { seat: to }) : undefined),
    open && takesTurns(page) && game.players.length > 1 && turns(page),
    open &&
      way === "result" &&
      h("section.card.stack", h("h2", msg("Who won?")), winnersChoice(page)),
    (way === "rounds" || !isBlank(game)) && [
      crowded && h("small.sp-slide", msg("Slide the pad sideways for the other players.")),
      pad(game, { touch: joined ? touch : undefined, offered, seat }),
    ],
    crowded && way !== "tally" && !isBlank(game) && totals(game),
    h("p.soft", summary(game.sheet), " ", fromData(note ?? "")),
    joined && [ending(page), keypad(page)],
  ];
}

/**
 * With nothing to score, a turn clock has the TV view to itself.
 * @param {Page} page
 */
export const clockLeads = ({ game }) => game.sheet.way === "result" && isBlank(game);

/** @param {Page} page */
export function tv(page) {
  const { game } = page;
  if (clockLeads(page)) {
    return h("div.row.sp-names", game.players.map(({ name }, seat) => chip(name, seat)));
  }
  const crowded = game.players.length > COLUMNS_ON_TV && !hasDice(game);
  if (game.sheet.way === "tally" || isBlank(game) || crowded) return totals(game);
  const offered = (/** @type {Cell} */ cell) => offerFor(page, cell);
  return [
    // The dice lie in the corner that a turn clock takes.
    !page.state.timer.players && !game.over && h("div.sp-dice", game.dice.map(die)),
    pad(game, { offered, latest: ROWS_ON_TV }),
  ];
}

/** @param {Game} game */
export const review = (game) => !isBlank(game) && pad(game);

export function rules() {
  return h(
    "ul",
    h("li", msg("Type a number or a sum, such as 12+7−3, and tap Enter.")),
    h("li", msg("Touch any cell to change it, after the end too. Totals and winners follow.")),
    h("li", msg("Anyone may enter anyone's points, and several phones may do so at once.")),
    h("li", msg("Equal totals share the win, unless you name the winners.")),
    h(
      "li",
      msg("Where lines are scored from dice, each open line shows what the dice would give."),
    ),
  );
}
