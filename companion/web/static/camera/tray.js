// The virtual box's tray: it draws a throw or takes a photograph, and the real reader reads it.

import { call } from "../api.js";
import { chooseFile } from "../files.js";
import { live } from "../store.js";
import { listen } from "../stream.js";
import { button, h, icon, redraw } from "../ui.js";
import { msg, msgIn } from "../words.js";
import { faceText, picture } from "./picture.js";
import { camera, tell } from "./state.js";

export const stylesheet = "./camera.css";

const PATIENCE_MS = 120_000;

/** @type {{sight?: string, dice: Set<number>}} The dice of that throw which stay where they lie. */
let keeping = { dice: new Set() };
let problem = "";
let reading = false;

// A throw is answered before it is drawn, so news tells of one that failed.
listen("frame", () => {
  const { news } = live.table;
  const refused = news?.source === "camera" && news.cue === "refuse";
  if (refused && news.text !== camera()?.sight?.text) problem = news.text;
});

export function tray() {
  const { sight, teaching } = camera();
  if (keeping.sight !== sight?.id) keeping = { sight: sight?.id, dice: new Set() };
  const thrown = !teaching && sight;
  return h(
    "section.card.stack",
    h("h2", msg("Dice tray")),
    trayButtons(),
    teaching && [h("p", teaching.text), picture(null, teaching.dice)],
    thrown && [
      thrown.dice.length > 0 &&
        h(
          "div.face-choices",
          { role: "group", "aria-label": msg("Keep in the tray") },
          h("span.eyebrow", msg("Keep in the tray")),
          thrown.dice.map(keepButton),
        ),
      picture(thrown.id, thrown.dice),
      h("p", thrown.text),
    ],
    h("small", msg("A photograph may have up to {most} MiB.", { most: mostMiB() })),
  );
}

export function trayButtons() {
  const throwDice = () => {
    problem = "";
    return tell("throw", { keep: camera().teaching ? [] : [...keeping.dice] });
  };
  return [
    h(
      "div.even",
      button([icon("die"), msgIn("verb", "Throw")], throwDice, { class: "primary" }),
      // Not awaited: a browser that never reports a cancelled choice would leave it pending.
      button(reading ? msg("Reading…") : msg("Read a photograph"), () => void readPhotograph(), {
        disabled: reading,
      }),
    ),
    camera().status === "starting" && h("p.note", { role: "status" }, camera().text),
    problem && h("p.note.bad", { role: "alert" }, problem),
  ];
}

/** @type {(die: import("./state.js").Die, n: number) => unknown} */
function keepButton(die, n) {
  const { dice } = keeping;
  return button(h("bdi", faceText(die)), () => dice.delete(n) || dice.add(n), {
    key: `${keeping.sight} ${n}`,
    class: "die",
    "aria-label": msg("Keep die {number}: {face}", { number: n + 1, face: faceText(die) }),
    "aria-pressed": dice.has(n),
    repeats: true,
  });
}

const mostMiB = () => live.lobby.limits.photograph_bytes / 2 ** 20;

async function readPhotograph() {
  const file = await chooseFile();
  if (!file) return;
  if (file.size > live.lobby.limits.photograph_bytes) {
    problem = msg("That photograph is too large. The most is {most} MiB.", { most: mostMiB() });
    return redraw();
  }
  [problem, reading] = ["", true];
  redraw();
  const answer = await call("POST", "/ui/camera/photograph", file, { patienceMs: PATIENCE_MS });
  [problem, reading] = [answer.ok ? "" : answer.error, false];
  redraw();
}
