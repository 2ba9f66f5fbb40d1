// A turn clock beside a game: everyone's time, the buttons that work it, and the times at the end.

import { boxNow } from "./clock.js";
import { live } from "./store.js";
import { send } from "./taps.js";
import { button, chip, h, icon, iconButton, redraw } from "./ui.js";
import { msg } from "./words.js";

export const stylesheet = "turn-clock.css";

/**
 * @typedef {{ name: string, used_ms: number, left_ms: number | null }} PlayerTime
 * @typedef {object} Clock
 * @property {"waiting" | "running" | "paused" | "over"} phase
 * @property {number | null} seat Whose time it is.
 * @property {number | null} read_at The box's clock when the times were read, if one is running.
 * @property {{ command: { type: string }, label: string } | null} handover
 */

const URGENT_MS = 10_000;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let tick;

/**
 * Such as 0:45, −0:05 or 1:30:00. A part of a second is dropped.
 * @param {number} ms
 */
export function clockText(ms) {
  const seconds = Math.floor(Math.abs(ms) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ figure) => String(figure).padStart(2, "0");
  const whole = hours ? `${hours}:${two(minutes)}` : minutes;
  return `${ms <= -1000 ? "−" : ""}${whole}:${two(seconds % 60)}`;
}

/**
 * Everyone's time as it stands, with a redraw for when a figure next changes.
 * @param {Clock} clock
 * @returns {PlayerTime[]}
 */
function timesNow({ seat, read_at }) {
  /** @type {PlayerTime[]} */
  const players = [...live.state.timer.players];
  clearTimeout(tick);
  if (seat === null || read_at === null) return players;
  const ran = Math.max(0, boxNow() - read_at);
  const { name, used_ms, left_ms } = players[seat];
  const now = { name, used_ms: used_ms + ran, left_ms: left_ms === null ? null : left_ms - ran };
  const falling = now.left_ms ?? -now.used_ms;
  tick = setTimeout(redraw, (((falling % 1000) + 1000) % 1000) + 1);
  players[seat] = now;
  return players;
}

/** @param {Clock} clock */
function faces(clock) {
  const over = clock.phase === "over";
  /** @type {(player: PlayerTime, seat: number) => unknown} */
  const face = ({ name, used_ms, left_ms }, seat) => {
    const [left, active] = [over ? null : left_ms, seat === clock.seat];
    const out = left !== null && left <= 0;
    // Time left is rounded up, so that it reads zero only once it has run out.
    const text = clockText(left === null ? used_ms : Math.ceil(left / 1000) * 1000);
    return h(
      "li",
      {
        class: [`seat-${seat}`, out && "out", active && left !== null && left <= URGENT_MS && "low"],
        "aria-current": active ? true : null,
      },
      chip(name, seat),
      h("b", { role: active ? "timer" : null, style: { "--length": text.length } }, text),
      out && h("span.unseen", msg("Out of time")),
    );
  };
  const label = over ? msg("Time taken") : msg("Clocks");
  return h("ul.clock-faces", { class: clock.phase, "aria-label": label }, timesNow(clock).map(face));
}

/** @param {Clock} clock */
function controls({ phase, handover }) {
  const { active } = live.state.game;
  /** @type {(type: string) => () => unknown} */
  const switchTo = (type) => () => send({ type }, { anyway: true });
  if (phase !== "running") {
    const [type, label] =
      phase === "waiting" ? ["start", msg("Start the clock")] : ["resume", msg("Resume the clock")];
    return [
      button([icon("play"), label], switchTo(type), { key: type, class: "primary" }),
      handover && button(handover.label, () => send(handover.command), { means: active }),
    ];
  }
  // It names whose turn it ends, so points entered on another phone do not make it miss.
  const pass = () => send({ ...handover?.command, player: active }, { anyway: true });
  return [
    handover && button(handover.label, pass, { class: "primary handover", means: active }),
    iconButton("pause", msg("Pause the clock"), switchTo("pause")),
  ];
}

/** For a phone, above the game. */
export function strip() {
  /** @type {Clock} */
  const clock = live.table.clock;
  if (clock.phase === "over")
    return h("section.turn-clock.taken", h("h2.eyebrow", msg("Time taken")), faces(clock));
  const narrow = clock.phase === "running" && !clock.handover;
  return h(
    "section.turn-clock",
    { class: narrow && "narrow" },
    faces(clock),
    live.you.joined && h("div.clock-controls", controls(clock)),
  );
}

export function tv() {
  /** @type {Clock} */
  const clock = live.table.clock;
  return h(
    "div.turn-clock",
    { style: { "--players": live.state.timer.players.length } },
    clock.phase === "over" && h("p.soft", msg("Time taken")),
    faces(clock),
  );
}
