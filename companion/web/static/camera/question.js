// A throw that the camera is unsure of: agree, change a die, or say that it was no throw.

import { button, h, icon, sheet } from "../ui.js";
import { faceText, picture } from "./picture.js";
import { tell } from "./state.js";

/**
 * @typedef {import("./state.js").Question} Question
 * @typedef {import("./state.js").Die} Die
 * @typedef {import("./state.js").Face} Face
 */

/** What this phone has done about the open question. */
let draft = { id: "", chosen: 0, closed: false, faces: /** @type {Face[]} */ ([]) };

/** @param {Question} question */
function draftFor({ id, dice }) {
  if (draft.id === id) return draft;
  const unread = dice.findIndex(({ face }) => !face);
  const chosen = unread >= 0 ? unread : dice.findIndex(({ sure }) => !sure);
  return (draft = { id, chosen, closed: false, faces: [] });
}

/**
 * Opens the sheet again, since closing it answers nothing.
 * @param {Question} question
 */
export const checkButton = (question) =>
  button("Check", () => (draftFor(question).closed = false), { class: "primary" });

/** @param {Question} question */
export function questionSheet(question) {
  const mine = draftFor(question);
  if (mine.closed) return null;
  const { id } = question;
  const dice = question.dice.map((die, n) =>
    mine.faces[n] ? { ...die, face: mine.faces[n], sure: true } : die,
  );
  const whole = dice.every(({ face }) => face);
  const faces = mine.faces.length ? dice.map(({ face }) => face?.word) : null;

  /** @type {(die: Die, n: number) => unknown} */
  const dieButton = (die, n) =>
    button([!die.sure && icon("warning"), h("bdi", faceText(die))], () => (mine.chosen = n), {
      class: ["die", !die.sure && "doubtful"],
      "aria-label": `Die ${n + 1}: ${die.face?.label ?? "not read"}${die.sure ? "" : ", unsure"}`,
      "aria-pressed": n === mine.chosen,
      means: n,
    });

  /** @param {Face} face */
  const choice = (face) => {
    const choose = () => {
      mine.faces[mine.chosen] = face;
      const unread = dice.findIndex((die, n) => !die.face && !mine.faces[n]);
      if (unread >= 0) mine.chosen = unread;
    };
    return button(h("bdi", face.label), choose, {
      class: "pill",
      "aria-pressed": face.word === dice[mine.chosen].face?.word,
    });
  };

  const choices = dice[mine.chosen]?.choices ?? [];
  const prompt = `Change die ${mine.chosen + 1} to`;
  return sheet(
    { title: "Is this the throw?", key: `question ${id}`, onclose: () => (mine.closed = true) },
    h("p", question.text),
    picture(id, dice, mine.chosen),
    h("div.dice-row", { role: "group", "aria-label": "The dice" }, dice.map(dieButton)),
    choices.length > 0
      ? h(
          "div.face-choices",
          { role: "group", "aria-label": prompt },
          h("span.eyebrow", prompt),
          choices.map(choice),
        )
      : h("p.soft.centre", "Tap a die to change it."),
    h(
      "div.even.answers",
      button("Ignore it", () => tell("dismiss", { question: id })),
      button([icon("tick"), "Count it"], () => tell("answer", { question: id, faces }), {
        class: "primary big",
        disabled: !whole,
      }),
    ),
  );
}
