// The virtual box: the OLED's own pixels, the lights, the buzzer and the buttons.

import { post } from "../api.js";
import { buzz, canSound, wakeBuzzer } from "../buzzer.js";
import { say } from "../messages.js";
import { cameraPart } from "../modules.js";
import { keep, kept, live } from "../store.js";
import { listen } from "../stream.js";
import { fold, h, icon, iconButton, redraw } from "../ui.js";
import { msg } from "../words.js";
import { joinCard } from "./join.js";

export const stylesheet = "./box.css";

const [WIDTH, HEIGHT] = [128, 64];
const HOLD_MS = 600;
const LONGEST_TONE_MS = 700; // so it falls silent even if the box is never heard from again
const ARROWS = { up: msg("up"), left: msg("left"), right: msg("right"), down: msg("down") };
const ACTIONS = {
  knife: msg("knife"),
  bone: msg("bone"),
  nose: msg("nose"),
  jump: msg("jump"),
  kit: msg("kit"),
};
const LAMPS = {
  green: [msg("The green light is off"), msg("The green light is on")],
  red: [msg("The red light is off"), msg("The red light is on")],
};
const QUICK = [...Object.keys({ ...ARROWS, ...ACTIONS }), "go"]; // never held in a race
const KEYS = {
  ...Object.fromEntries(Object.keys(ARROWS).map((arrow) => [`arrow${arrow}`, arrow])),
  ...Object.fromEntries(Object.keys(ACTIONS).map((action, n) => [n + 1, action])),
  ...{ " ": "go", enter: "go", g: "go", s: "start", o: "ok", l: "lost" },
  ...{ b: "back", backspace: "back" },
};

const down = new Map(); // each button that is down, and the timer that would make it a hold
let sending = Promise.resolve();
let toneNow = 0;

listen("box", ({ tone }, first) => {
  if (tone !== toneNow && !first && !kept("boxMuted")) buzz([[LONGEST_TONE_MS, tone]]);
  toneNow = tone;
});

/** In order, since an arrow and the GO behind it must not swap places. */
function send(button, hold) {
  if (!live.inTouch) return say(msg("Not pressed: out of touch with the box."), { bad: true });
  sending = sending.then(() => post("/ui/api/panel/press", { button, hold }));
  return null;
}

function push(button) {
  if (down.has(button)) return;
  const held = () => {
    down.set(button, null);
    send(button, true);
  };
  // A quick typist's arrow is still down when GO follows, and must be sent first.
  for (const other of QUICK) if (down.get(other)) letGo(other);
  const atOnce = QUICK.includes(button) && live.table.deadline;
  if (atOnce) send(button, false);
  down.set(button, atOnce ? null : setTimeout(held, HOLD_MS));
  redraw();
}

function letGo(button, { counts = true } = {}) {
  const timer = down.get(button);
  clearTimeout(timer);
  down.delete(button);
  if (timer && counts) send(button, false);
  if (!kept("boxMuted")) wakeBuzzer();
  redraw();
}

function abandon() {
  for (const button of [...down.keys()]) letGo(button, { counts: false });
}

function onKey(event) {
  const { target, key, type } = event;
  let button = KEYS[key.toLowerCase()];
  // Space and Enter still work whichever control the Tab key has reached.
  if ([" ", "Enter"].includes(key) && target.matches("a, button, summary")) {
    button = target.dataset.button;
  }
  const elsewhere = event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog");
  if (!button || (elsewhere && !down.has(button))) return;
  event.preventDefault();
  if (type === "keyup") letGo(button);
  else if (!event.repeat) push(button);
}

const LISTENERS = Object.entries({ keydown: onKey, keyup: onKey, blur: abandon });

function key(button, label) {
  return h(
    `button.key.key-${button}`,
    {
      class: down.has(button) && "down",
      "aria-label": ARROWS[button],
      title: ACTIONS[button],
      "data-button": button,
      "data-held": true,
      repeats: true,
      onpointerdown(event) {
        if (event.button) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        push(button);
      },
      onpointerup: () => letGo(button),
      onpointercancel: () => letGo(button, { counts: false }),
      onmousedown: (event) => event.preventDefault(), // Space should still be GO after a click
      onclick: (event) => event.detail === 0 && !event.pointerType && send(button, false), // a screen reader's
      oncontextmenu: (event) => event.preventDefault(),
    },
    !ARROWS[button] && lidPicture(live.lobby.buttons[button]),
    label,
  );
}

function lidPicture(rows) {
  const dots = rows.flatMap((row, y) => [...row].map((dot, x) => dot === "#" && `M${x} ${y}h1v1h-1z`));
  const d = dots.filter(Boolean).join("");
  return h("svg.lid-picture", { viewBox: "0 0 7 7", "aria-hidden": true }, h("path", { d }));
}

function paint(canvas) {
  const pixels = live.box?.pixels;
  if (!pixels || canvas.painted === pixels) return;
  canvas.painted = pixels;
  const bytes = atob(pixels);
  const image = new ImageData(WIDTH, HEIGHT);
  for (let n = 0; n < WIDTH * HEIGHT; n++) {
    if (bytes.charCodeAt(n >> 3) & (0x80 >> (n & 7))) image.data.set([222, 240, 255, 255], 4 * n);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

function lamp(colour, mark) {
  const lit = live.inTouch && live.box?.[colour];
  const label = LAMPS[colour][lit ? 1 : 0];
  return h(
    `span.lamp.${colour}`,
    { class: lit && "lit", role: "img", "aria-label": label },
    icon(mark),
  );
}

function soundButton() {
  const muted = Boolean(kept("boxMuted"));
  const change = () => {
    keep("boxMuted", !muted);
    if (muted) wakeBuzzer();
  };
  const picture = muted ? "M4 9h4l5-5v16l-5-5H4zM16 9l5 6M21 9l-5 6" : "sound";
  return iconButton(picture, muted ? msg("Turn sound on") : msg("Turn sound off"), change, {
    class: "quiet",
  });
}

function keyboardHelp() {
  const row = (keys, button) => h("tr", h("th", { scope: "row" }, button), h("td", keys));
  return fold(
    msg("On a keyboard"),
    h(
      "table",
      h(
        "tbody",
        row(msg("Arrow keys"), msg("Arrows")),
        row(msg("Space, Enter or G"), "GO"),
        row("S, O, L, B", "START, OK, LOST, BACK"),
        row(msg("1 to 5"), msg("Knife to kit")),
      ),
    ),
  );
}

export function view() {
  const title = msg("Virtual box");
  if (!live.you.joined) return { title, body: joinCard() };
  const screen = { width: WIDTH, height: HEIGHT, role: "img", onupdate: paint };
  const box = h(
    "section.case",
    {
      "aria-label": msg("The box"),
      onmount: () => LISTENERS.forEach(([type, act]) => addEventListener(type, act)),
      onunmount() {
        LISTENERS.forEach(([type, act]) => removeEventListener(type, act));
        abandon();
      },
    },
    h("canvas.oled", {
      ...screen,
      "aria-label": msg("The screen says: {words}", { words: live.box?.words }),
    }),
    h(
      "div.keys.top",
      lamp("green", "tick"),
      ["start", "back"].map((name) => key(name, name.toUpperCase())),
      lamp("red", "cross"),
    ),
    h(
      "div.keys.middle",
      Object.keys(ARROWS).map((arrow) => key(arrow, icon(arrow))),
      ["go", "ok", "lost"].map((name) => key(name, name.toUpperCase())),
    ),
    h(
      "div.keys.bottom",
      Object.keys(ACTIONS).map((name) => key(name, name.toUpperCase())),
    ),
  );
  const hint = msg(
    "The screen's bottom line says what the buttons do. Hold START to pause, and BACK for the menu.",
  );
  return {
    title,
    tools: canSound && soundButton(),
    body: [
      box,
      live.table.camera?.tray && cameraPart("tray")?.tray(),
      h("p.soft.centre", hint),
      h("div.card", keyboardHelp()),
    ],
  };
}
