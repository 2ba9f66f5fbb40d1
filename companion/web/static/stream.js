// The stream of frames from the box. It is opened again whenever it ends or falls silent.

import { credentials, dropCode } from "./api.js";
import { noteReading } from "./clock.js";
import { redraw } from "./dom.js";
import { live } from "./store.js";

const SILENCE_MS = 4000; // the box speaks every two seconds
const RETRY_MS = 700;

const listeners = { frame: [], box: [] };
let wantsBox = false;
let current = null;
let heard = { monotonic: 0, wall: 0 };
let retry;

/** The listener is given the event, and whether it is the first of its kind since connecting. */
export function listen(type, listener) {
  listeners[type].push(listener);
}

export function watchBox(wanted) {
  if (wanted === wantsBox) return;
  wantsBox = wanted;
  if (current) connect();
}

function hear() {
  heard = { monotonic: performance.now(), wall: Date.now() };
}

// The monotonic clock of a sleeping phone may stand still, while its wall clock does not.
function silent() {
  return Math.max(performance.now() - heard.monotonic, Date.now() - heard.wall) > SILENCE_MS;
}

function hangUp() {
  clearTimeout(retry);
  current?.abort();
  current = null;
}

function loseTouch(retryMs = RETRY_MS) {
  hangUp();
  live.inTouch = false;
  // A hidden tab holds no stream: a few forgotten ones would use up the browser's connections.
  if (!document.hidden) retry = setTimeout(connect, retryMs);
  redraw();
}

export async function connect() {
  hangUp();
  const mine = (current = new AbortController());
  hear();
  try {
    const answer = await fetch(`/ui/stream${wantsBox ? "?box=1" : ""}`, {
      headers: credentials(),
      signal: mine.signal,
      cache: "no-store",
    });
    if (answer.headers.get("X-Needs") === "code") {
      dropCode();
      return connect();
    }
    live.turnedAway = answer.ok ? null : (await answer.json()).error;
    if (!answer.ok) return loseTouch(1000 * (answer.headers.get("Retry-After") ?? 1));
    await read(answer.body.getReader(), mine);
  } catch (error) {
    if (!["TypeError", "AbortError"].includes(error.name)) console.error(error);
  }
  if (current === mine) loseTouch();
}

async function read(reader, mine) {
  const decoder = new TextDecoder();
  const seen = new Set();
  let rest = "";
  for (;;) {
    const { done, value } = await reader.read();
    if (done || current !== mine || silent()) return; // what waited out a silence is old news
    hear();
    const events = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      const [type, data] = event.split("\n").map((line) => line.slice(line.indexOf(" ") + 1));
      take(type, JSON.parse(data), !seen.has(type));
      seen.add(type);
    }
  }
}

function take(type, data, first) {
  if (type === "box") live.box = data;
  else noteReading(data.now, first && type === "frame");
  if (type === "frame") {
    Object.assign(live, { state: data.state, table: data.table, you: data.you, inTouch: true });
    if (!data.you.joined) dropCode();
  }
  for (const listener of listeners[type] ?? []) listener(data, first);
  if (type !== "ping") redraw();
}

setInterval(() => current && silent() && loseTouch(0), 250);
document.addEventListener("visibilitychange", () => loseTouch(0));
addEventListener("offline", () => loseTouch());
addEventListener("online", () => live.inTouch || connect());
