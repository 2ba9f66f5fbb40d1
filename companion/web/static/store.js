// What this phone knows: the box's latest frame, and the little that it keeps for itself.

/** @type {Record<string, any>} */
export const live = {
  state: null, // the public state
  table: null, // what the page is told beside it
  you: null, // {joined, local, seat, secret}
  box: null, // {pixels, words, green, red, tone}, while the virtual box is in view
  inTouch: false,
  lobby: null,
  joinError: "",
};

const PREFIX = "companion.";
const unsaved = new Map(); // stands in where a browser refuses storage

export function kept(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** For what must outlive a reload, but belongs to this tab alone. */
export function keptInTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function keepInTab(name, value) {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Play goes on in a browser that refuses storage.
  }
}

/** crypto.randomUUID is missing on plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function myName() {
  return live.state?.game?.players[live.you.seat]?.name ?? null;
}
