// Line drawings of the traps, their actions and the verdicts, on the icons' 24 by 24 grid.

const TRAPS = new Map([
  [
    "web",
    "M12 1.5v21M3 6.8l18 10.4M3 17.2L21 6.8M12 5q2 3.5 6 3.5-2 3.5 0 7-4 0-6 3.5-2-3.5-6-3.5 2-3.5 0-7 4 0 6-3.5",
  ],
  ["wolf", "M4 2l5 5h6l5-5 1 11-6 5-3 4-3-4-6-5zM8 11.5l1.5 1M16 11.5l-1.5 1M11.5 17h1"],
  ["river", "M2 6q2.5-3 5 0t5 0 5 0 5 0M2 12q2.5-3 5 0t5 0 5 0 5 0M2 18q2.5-3 5 0t5 0 5 0 5 0"],
  ["hole", "M12 2v12M8 10l4 4 4-4M5 14c-6 3-2 7 7 7s13-4 7-7"],
  ["injury", "M4 14L14 4a4.2 4.2 0 016 6L10 20a4.2 4.2 0 01-6-6zM7 11l6 6M11 7l6 6"],
]);
const ACTIONS = new Map([
  ["knife", "M3 21l7-7M8 12l4 4M9 13L21 3c0 6-4 10-9 13"],
  ["bone", "M8 13l5-5a3 3 0 115-2 3 3 0 11-2 5l-5 5a3 3 0 11-5 2 3 3 0 112-5z"],
  ["nose", "M10 3c0 6-1 8-4 12-2 3 1 5 3 4 2 2 4 2 6 0 2 1 5-1 3-4-3-4-4-6-4-12"],
  ["jump", "M3 20C4 2 17 2 19 18M14.5 14.5L19 19l3.5-5"],
  ["kit", "M3 7h18v13H3zM9 7V4h6v3M12 10.5v6M9 13.5h6"],
]);
const WARNING = "M12 3l10 18H2zM12 10v4M12 17.5v.1";
const STAR = "M12 3l2.8 6 6.2.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.8 9.2 9z";

export const FLAG = "M6 21V3M6 4h13l-3 4.5 3 4.5H6";

// A table may add traps and actions of its own.
export const trapPicture = (trap) => TRAPS.get(trap) ?? WARNING;
export const actionPicture = (action) => ACTIONS.get(action) ?? STAR;

export const VERDICTS = {
  ok: { word: "OK", picture: "tick", tone: "good" },
  lost: { word: "Lost", picture: "cross", tone: "bad" },
  trap: { word: "Trap", picture: WARNING, tone: "warn" },
  exit: { word: "Exit", picture: FLAG, tone: "good" },
};
