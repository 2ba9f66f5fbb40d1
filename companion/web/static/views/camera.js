// The dice camera: how it is, the dice that it knows, and teaching it more.

import { picture } from "../camera/picture.js";
import { camera, isBroken, tell } from "../camera/state.js";
import { teachingSteps } from "../camera/teaching.js";
import { say } from "../messages.js";
import { live } from "../store.js";
import { button, confirm, fold, h, icon, textField, toggle } from "../ui.js";
import { msg, plural } from "../words.js";
import { joinCard } from "./join.js";

export const stylesheet = "../camera/camera.css";

/**
 * @typedef {import("../camera/state.js").DiceSet} DiceSet
 * @typedef {{watching?: boolean, name?: string, faces?: string}} Ui
 */

const CURES = {
  absent: msg("Check the camera's cable. The box finds it again by itself."),
  failed: msg("The box keeps starting it again. If this lasts, run companion doctor on the box."),
};

/** @param {Ui} ui */
export function view(ui) {
  const title = msg("Camera");
  if (!live.you.joined) return { title, body: joinCard() };
  if (!camera()) return { title, body: h("p.note", msg("This box has no camera.")) };
  const { teaching, dice_sets } = camera();
  const top = h("span.unseen", { key: Boolean(teaching), onmount: () => scrollTo(0, 0) });
  if (teaching) {
    return {
      title: msg("Teaching"),
      subtitle: teaching.title,
      body: [top, teachingSteps(teaching)],
    };
  }
  const dice = h(
    "section.card.stack",
    h("h2", msg("Dice")),
    h("p.soft", msg("Ordinary dice with pips need no teaching. Others are taught once.")),
    h("ul.list", dice_sets.map(diceSet)),
  );
  return { title, body: [top, status(ui), dice, ownDice(ui)] };
}

/** @param {Ui} ui */
function status(ui) {
  const { status, text, tray } = camera();
  const broken = isBroken(camera());
  const working = status === "ok" && !tray;
  return h(
    "section.card.stack",
    h(
      "p.note",
      { role: "status", class: broken ? "warn" : status === "ok" && "good" },
      icon(broken ? "warning" : "camera"),
      text,
    ),
    (status === "failed" || (status === "absent" && !tray)) && h("p", CURES[status]),
    tray && h("a.button", { href: "#box" }, icon("box"), msg("Throw on the virtual box")),
    working &&
      toggle({
        label: msg("Live picture"),
        hint: msg("For aiming the camera at the tray."),
        value: ui.watching,
        onchange: (/** @type {boolean} */ on) => (ui.watching = on),
        disabled: false,
      }),
    working && ui.watching && picture(null, []),
  );
}

/** @param {DiceSet} set */
function diceSet(set) {
  const { name, title, faces, examples } = set;
  const needsTeaching = !examples && !faces.every(({ word }) => /^[1-6]$/.test(word));
  const teach = examples ? msg("Teach again") : msg("Teach");
  return h(
    "li.stack.dice-set",
    { key: name },
    h(
      "div.spread",
      h("h3", h("bdi", title)),
      examples
        ? h("span.tag.good", icon("tick"), plural("{count} example", "{count} examples", examples))
        : needsTeaching && h("span.tag", msg("Not taught")),
    ),
    h("small", h("bdi", faces.map(({ label }) => label).join(", "))),
    h(
      "div.even",
      button(teach, () => tell("teach", { name }), {
        class: needsTeaching && "primary",
        "aria-label": `${teach}: ${title}`,
      }),
      examples > 0 &&
        button(msg("Remove"), () => remove(set), {
          class: "bad",
          "aria-label": msg("Remove: {dice}", { dice: title }),
        }),
    ),
  );
}

/** @param {DiceSet} set */
async function remove({ name, title }) {
  const text = msg("The camera forgets {dice}, until you teach those dice again.", { dice: title });
  const sure = await confirm({
    title: msg("Remove these dice?"),
    text,
    yes: msg("Remove"),
    danger: true,
  });
  if (sure && (await tell("forget", { name }))) say(msg("The dice are removed."));
}

/** @param {Ui} ui */
function ownDice(ui) {
  const name = ui.name?.trim();
  const faces = (ui.faces ?? "")
    .split(/[,，、]/)
    .map((face) => face.trim())
    .filter(Boolean);
  const onsubmit = async () => {
    if (!name) say(msg("Give the dice a name."), { bad: true });
    else if (!faces.length) say(msg("Name each face, with commas between them."), { bad: true });
    else if (await tell("teach", { name, faces })) ui.name = ui.faces = "";
  };
  /** @type {(key: "name" | "faces", label: string, hint: string) => unknown} */
  const entry = (key, label, hint) =>
    textField({
      label,
      hint,
      value: ui[key],
      onchange: (/** @type {string} */ value) => (ui[key] = value),
      autocapitalize: "none",
    });
  return h(
    "section.card",
    fold(
      msg("Teach other dice"),
      h(
        "form.stack",
        { onsubmit },
        entry("name", msg("Name"), msg("Such as: weather")),
        entry("faces", msg("Faces"), msg("With commas between them, such as: sun, rain, snow")),
        h("button.button.primary", { type: "submit" }, msg("Teach these dice")),
      ),
    ),
  );
}
