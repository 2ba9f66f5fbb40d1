// This phone's own choices, the box's settings, and the way in for another phone.

import { call, fetched, succeeded } from "../api.js";
import { sample, SENSES } from "../senses.js";
import { keep, kept, live } from "../store.js";
import { field, h, segmented, stepper, toggle } from "../ui.js";
import { joinCard } from "./join.js";

const SENSE_LABELS = { sound: "Sound", voice: "Spoken verdicts", vibration: "Vibration" };
const FACINGS = [
  [0, "As board"],
  [90, "Right"],
  [180, "About"],
  [270, "Left"],
];

export function view(ui) {
  return {
    title: "Settings",
    body: [
      thisPhone(),
      live.you.joined ? [theBox(), invitation(ui)] : joinCard(),
      h("a.button.quiet", { href: "/reference" }, "API reference"),
    ],
  };
}

function thisPhone() {
  const one = ([name, label]) =>
    toggle({
      label,
      hint: !SENSES[name].here && "This phone's browser has none.",
      disabled: !SENSES[name].here,
      value: kept(name),
      onchange(on) {
        keep(name, on);
        if (on) sample(name);
      },
    });
  return h("section.card.stack", h("h2", "This phone"), Object.entries(SENSE_LABELS).map(one));
}

function theBox() {
  const bound = (name, label) => ({
    label,
    value: live.table.settings[name],
    onchange: async (value) => succeeded(await call("POST", "/api/settings", { [name]: value })),
  });
  const seconds = live.table.settings.seconds;
  return h(
    "section.card.stack",
    h("h2", "The box"),
    toggle({ ...bound("sound", "Buzzer"), hint: "The lights signal either way." }),
    field("Brightness", stepper({ ...bound("brightness", "Brightness"), min: 1, max: 5 })),
    field(
      "Seconds a turn",
      stepper({
        ...bound("seconds", "Seconds a turn"),
        min: Math.min(5, seconds),
        max: 600,
        step: 5,
      }),
      "For new games.",
    ),
    field(
      "Box turned",
      segmented({ ...bound("facing", "Box turned"), choices: FACINGS }),
      "Against the path game's board.",
    ),
  );
}

function invitation(ui) {
  const answer = fetched(ui, "/api/join");
  if (!answer?.ok) return null;
  const { code, url } = answer.data;
  return h(
    "section.card.stack",
    h("h2", "Another phone"),
    h("p", "Open ", h("b", new URL(url).host), " on the same Wi-Fi, and type this code."),
    h("p.code.centre", `${code.slice(0, 3)} ${code.slice(3)}`),
  );
}
