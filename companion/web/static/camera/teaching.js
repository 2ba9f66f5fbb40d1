// Teaching dice: aim the camera, show each face, and try some throws. The box leads the way.

import { button, confirm, h, icon } from "../ui.js";
import { picture } from "./picture.js";
import { camera, isBroken, tell } from "./state.js";
import { trayButtons } from "./tray.js";

/**
 * @typedef {import("./state.js").Teaching} Teaching
 * @typedef {import("./state.js").Action} Action
 */

const STAGES = { aim: "Aim", show: "Show", try: "Try" };
/** In the order shown, so that a button keeps its place from step to step. */
const LABELS = { cancel: "Stop", back: "Back", skip: "Skip", next: "Next", finish: "Finish" };

/** @param {Teaching} teaching */
export function teachingSteps(teaching) {
  const { stage, text, advice, faces, shown, wanted, done, steps, dice, actions } = teaching;
  const stages = Object.entries(STAGES).map(([name, label], n) =>
    h("li", { "aria-current": name === stage ? "step" : null }, `${n + 1}. ${label}`),
  );
  const allowed = /** @type {Action[]} */ (Object.keys(LABELS)).filter((action) =>
    actions.includes(action),
  );
  const trouble = isBroken(camera()) ? camera().text : advice;
  return [
    h("ol.stages", { "aria-label": "Stages" }, stages),
    h(
      "div.stack.instruction",
      { role: "status" },
      stage === "show" &&
        h(
          "div.spread",
          h("h2", h("bdi", faces.map(({ label }) => label).join(", "))),
          h("span.tag", `Seen ${shown} of ${wanted}`),
        ),
      h("p", text),
    ),
    stage === "show" &&
      h("progress", { "aria-label": "Faces shown", max: steps, value: done + shown / (wanted || 1) }),
    picture(null, dice),
    camera().tray && trayButtons(),
    h("div", { role: "status" }, trouble && h("p.note.warn", icon("warning"), trouble)),
    h(
      "div.dock",
      h(
        "div.even",
        allowed.map((action) => actionButton(action, teaching)),
      ),
    ),
  ];
}

/** @type {(action: Action, teaching: Teaching) => unknown} */
function actionButton(action, teaching) {
  const { step } = teaching;
  const act = action === "cancel" ? () => stop(teaching) : () => tell("step", { action, step });
  return button(LABELS[action], act, {
    key: action === "cancel" ? action : `${action} ${step}`,
    class: ["next", "finish"].includes(action) && "primary",
  });
}

/** @param {Teaching} teaching */
async function stop({ stage }) {
  const text = "The faces that you have just shown are not kept.";
  const question = { title: "Stop teaching?", text, yes: "Stop teaching", danger: true };
  if (stage !== "aim" && !(await confirm(question))) return;
  const step = camera()?.teaching?.step; // the camera may have gone on meanwhile
  if (step !== undefined) await tell("step", { action: "cancel", step });
}
