// Entering dice: as they finally lie, throw by throw, or rolled by the box.

import { keep, kept } from "../../store.js";
import { button, h, icon, iconButton, segmented } from "../../ui.js";
import { turnKey } from "./sitting.js";
import { diceRow, diceWords, die, FACES, SYMBOLS, symbol } from "./symbols.js";

const EACH_THROW = "trailhead.eachThrow";

/** What has been tapped and not yet sent. It gives way to dice from anywhere else. */
export function diceOf({ game, ui }) {
  const moment = JSON.stringify([turnKey(game), game.phase, game.rolls, game.dice, game.roll_off]);
  if (ui.dice?.moment !== moment) ui.dice = { moment, faces: [], again: [], mine: false };
  return ui.dice;
}

/** Picks out every die but these, to be thrown again. */
export function keepOnly(page, faces) {
  const toKeep = [...faces];
  const again = page.game.dice.flatMap((face, place) => {
    if (!toKeep.includes(face)) return [place];
    toKeep.splice(toKeep.indexOf(face), 1);
    return [];
  });
  Object.assign(diceOf(page), { again, faces: [] });
}

/** The odds are of use only for dice that may still be thrown again. */
const eachThrow = ({ game, ui }) =>
  ui.mode?.odds === game.odds_on ? ui.mode.each : game.odds_on || kept(EACH_THROW) === true;

export function diceEntry(page) {
  const { game } = page;
  const entry = diceOf(page);
  const first = game.rolls === 0;
  const keeping = first ? [] : game.dice.filter((_, place) => !entry.again.includes(place));
  const wanted = page.limits.dice - keeping.length;
  const send = async (command) => {
    if (entry.sending) return;
    entry.sending = true;
    await page.send({ ...command, ...(keeping.length && { keep: keeping }) });
    Object.assign(entry, { sending: false, faces: [] });
  };
  const enter = (face) => {
    if (entry.sending || entry.faces.push(face) < wanted) return null;
    return send({ type: "roll", dice: entry.faces, final: first && !eachThrow(page) });
  };
  const faceButton = (face) =>
    button([symbol(face), SYMBOLS[face].one], () => enter(face), {
      class: ["tall th-choice", face],
      repeats: true,
      means: `${face} ${entry.moment}`, // the next throw's dice may be in the same place
    });
  const boxRolls = (label, kind) =>
    button([icon("die"), label], () => send({ type: "box_roll" }), { class: kind });
  if (!first && game.by_box) return boxRolls("Throw again", "primary big");
  return [
    first && enteredSoFar(entry),
    h("div.even", FACES.map(faceButton)),
    h("div.th-ways", first && !game.roll_off && modes(page), boxRolls("Box rolls")),
    page.offer("roll_off") &&
      button(page.offer("roll_off").label, () => page.send({ type: "roll_off" }), {
        class: "quiet",
      }),
  ];
}

function enteredSoFar({ faces }) {
  return h(
    "div.th-lying",
    h("span", { role: "status" }, diceRow(faces)),
    faces.length
      ? iconButton("M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6", "Rub out a die", () => faces.pop())
      : h("p.th-ask", "Tap each die's face."),
  );
}

function modes(page) {
  const onchange = (each) => {
    page.ui.mode = { each, odds: page.game.odds_on };
    if (!page.game.odds_on) keep(EACH_THROW, each);
  };
  return segmented({
    label: "Which dice to enter",
    value: eachThrow(page),
    choices: [
      [false, "Final dice"],
      [true, "Each throw"],
    ],
    onchange,
  });
}

/** The dice on the table. While rolls are left, a tap picks one up to throw again. */
export function lyingDice(page) {
  const { game } = page;
  if (game.phase !== "reroll") {
    return h("div.th-lying", diceRow(game.dice), h("p.th-ask", "Added to the supply."));
  }
  const entry = diceOf(page);
  const { again, faces } = entry;
  const one = (face, place) => {
    const picked = again.includes(place);
    const onclick = () => {
      entry.again = picked ? again.filter((other) => other !== place) : [...again, place].sort();
      entry.faces = [];
    };
    return h(
      "button.th-pick",
      { "aria-pressed": picked, "aria-label": `Throw die ${place + 1} again (${face})`, onclick },
      die(picked ? faces[again.indexOf(place)] : face),
    );
  };
  const next = game.by_box ? "Pick more, or throw." : "Throw, and tap the new faces.";
  return h(
    "div.th-lying",
    h("span.th-dice", game.dice.map(one)),
    h(
      "p.th-ask",
      h("b", `Roll ${game.rolls} of ${page.limits.rolls}. `),
      again.length ? next : "Tap dice to throw again.",
    ),
  );
}

/** A reader that goes throw by throw tells only of the dice thrown. */
export function keptQuestion(page) {
  const choice = ({ command, label }) =>
    button(diceRow(command.dice, command.dice.length), () => page.send(command), {
      class: "th-kept",
      "aria-label": label,
    });
  return [
    h("p.th-ask", `The throw was ${diceWords(page.game.dice)}. What was kept?`),
    h("div.grid.th-kept-choices", page.offers("keep").map(choice)),
  ];
}
