// Making and changing a sheet.

import { live } from "../../store.js";
import { button, confirm, fold, h, icon, iconButton, sheet } from "../../ui.js";
import { fromData, msg } from "../../words.js";
import { lineTitle } from "./cells.js";
import { chosen, endChoices, numberOrText, textOf, wayChoice } from "./controls.js";

/** @import {Page, Sheet} from "./types.js" */

/**
 * A bonus holds its lines themselves, so that it follows one that is renamed.
 * @typedef {{name: string, dice: string, points: string, again: ?number}} DraftLine
 * @typedef {{name: string, lines: DraftLine[], at: string, points: string}} DraftBonus
 * @typedef {{name?: string, title: string, note: string, lines: DraftLine[], bonuses: DraftBonus[]}} Parts
 * @typedef {import("./controls.js").Choices & Parts} Draft
 */

/** @type {(from: Partial<Sheet>) => Draft} */
export function draftOf(from) {
  const lines = (from.lines ?? []).map((line) => ({
    ...line,
    dice: line.dice ?? "",
    points: String(line.points ?? ""),
  }));
  return {
    name: from.name,
    title: from.title ?? "",
    way: from.way ?? "lines",
    wins: from.wins ?? "highest",
    ends_at: String(from.ends_at ?? ""),
    rounds: String(from.rounds ?? ""),
    note: from.note ?? "",
    lines,
    bonuses: (from.bonuses ?? []).map((bonus) => ({
      name: bonus.name,
      lines: lines.filter(({ name }) => bonus.lines.includes(name)),
      at: String(bonus.at),
      points: String(bonus.points),
    })),
  };
}

/**
 * An editor that was closed by mistake opens again with what was typed.
 * @type {(page: Page, from: Partial<Sheet>) => void}
 */
export function openEditor({ ui }, from) {
  const origin = JSON.stringify(from);
  if (ui.unsaved?.origin !== origin) ui.unsaved = { origin, draft: draftOf(from) };
  ui.draft = ui.unsaved.draft;
}

/** @param {Draft} draft */
const namedLines = (draft) => draft.lines.filter(({ name }) => name.trim());

/** @param {Draft} draft */
function entryOf(draft) {
  const entry = { title: draft.title.trim() || undefined, ...chosen(draft), note: draft.note };
  if (draft.way !== "lines") return entry;
  const lines = namedLines(draft);
  return {
    ...entry,
    lines: lines.map((line) => ({
      ...line,
      dice: line.dice || null,
      points: numberOrText(line.points),
    })),
    bonuses: draft.bonuses.map((bonus) => ({
      name: bonus.name,
      lines: lines.filter((line) => bonus.lines.includes(line)).map(({ name }) => name),
      at: numberOrText(bonus.at),
      points: numberOrText(bonus.points),
    })),
  };
}

/** @param {KeyboardEvent & {target: Element}} event */
function toNextLine({ key, target }) {
  if (key === "Enter") target.closest("li")?.nextElementSibling?.querySelector("input")?.focus();
}

/**
 * There is always an empty line at the end to type in.
 * @type {(page: Page, draft: Draft) => unknown}
 */
function lineNames({ limits }, { lines }) {
  if (lines.at(-1)?.name !== "" && lines.length < limits.lines) {
    lines.push({ name: "", dice: "", points: "", again: null });
  }
  /** @type {(line: DraftLine, n: number) => unknown} */
  const one = (line, n) =>
    h(
      "li.row.ends",
      h("input", {
        "aria-label": msg("Line {number}", { number: n + 1 }),
        placeholder: msg("Line {number}", { number: n + 1 }),
        value: line.name,
        maxlength: live.lobby.limits.name,
        enterkeyhint: "next",
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          (line.name = target.value),
        onkeydown: toNextLine,
      }),
      iconButton(
        "up",
        msg("Move line {number} up", { number: n + 1 }),
        () => lines.splice(n - 1, 2, line, lines[n - 1]),
        {
          class: "quiet",
          disabled: !n || !line.name,
        },
      ),
      iconButton(
        "cross",
        msg("Remove line {number}", { number: n + 1 }),
        () => lines.splice(n, 1),
        {
          class: "quiet",
          disabled: !line.name,
        },
      ),
    );
  return h("ol.stack.sp-lines", lines.map(one));
}

/** @type {(page: Page, line: DraftLine) => unknown} */
function lineScoring({ limits }, line) {
  const option = (/** @type {string} */ value) =>
    h("option", { value }, value ? lineTitle(value) : msg("No dice"));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    (line.dice = target.value);
  return h(
    "div.row.ends",
    h(
      "label.text-field",
      h("span.caption", line.name),
      h("select", { value: line.dice, onchange }, ["", ...limits.patterns].map(option)),
    ),
    textOf(line, "points", msg("Fixed points")),
  );
}

/** @type {(draft: Draft, bonus: DraftBonus) => unknown} */
function bonusCard(draft, bonus) {
  const counted = (/** @type {DraftLine} */ line) => {
    const pressed = bonus.lines.includes(line);
    const others = bonus.lines.filter((other) => other !== line);
    return button(line.name, () => (bonus.lines = pressed ? others : [...others, line]), {
      class: "pill",
      "aria-pressed": pressed,
    });
  };
  const remove = () => draft.bonuses.splice(draft.bonuses.indexOf(bonus), 1);
  return h(
    "div.card.stack",
    h(
      "div.row.ends",
      textOf(bonus, "name", msg("Bonus"), { maxlength: live.lobby.limits.name }),
      iconButton("bin", msg("Remove the bonus"), remove, { class: "quiet" }),
    ),
    h(
      "div.row",
      { role: "group", "aria-label": msg("Lines that count") },
      namedLines(draft).map(counted),
    ),
    h(
      "div.row.ends",
      textOf(bonus, "at", msg("If they make"), { inputmode: "numeric" }),
      textOf(bonus, "points", msg("Points more")),
    ),
  );
}

/** @type {(page: Page, onsaved?: (title: string) => unknown) => unknown} */
export function editor(page, onsaved) {
  const { ui } = page;
  const { draft } = ui;
  if (!draft) return null;
  const save = async () => {
    if (!(await page.editLibrary({ name: draft.name, sheet: entryOf(draft) }))) return;
    ui.draft = ui.unsaved = null;
    onsaved?.(draft.title.trim());
  };
  const remove = async () => {
    const title = msg("Delete {title}?", { title: fromData(draft.title) });
    const text = msg("Games that were played with this sheet keep their own copy.");
    if (!(await confirm({ title, text, yes: msg("Delete"), danger: true }))) return;
    if (await page.editLibrary({ name: draft.name, remove: true })) ui.draft = ui.unsaved = null;
  };
  const addBonus = () => draft.bonuses.push({ name: msg("Bonus"), lines: [], at: "", points: "" });
  return sheet(
    {
      title: draft.name ? msg("Change the sheet") : msg("A new sheet"),
      onclose: () => (ui.draft = null),
    },
    textOf(draft, "title", msg("Title"), { maxlength: live.lobby.limits.name }),
    wayChoice(draft, ["tally", "rounds", "lines", "result"]),
    draft.way === "lines" && lineNames(page, draft),
    endChoices(draft),
    fold(
      msg("More"),
      textOf(draft, "note", msg("A reminder for the table"), { maxlength: page.limits.note }),
      draft.way === "lines" && [
        draft.bonuses.map((bonus) => bonusCard(draft, bonus)),
        button([icon("plus"), msg("Add a bonus")], addBonus),
        h("h3", msg("Lines scored from five dice")),
        namedLines(draft).map((line) => lineScoring(page, line)),
      ],
    ),
    button(msg("Save the sheet"), save, { class: "primary big" }),
    draft.name && button([icon("bin"), msg("Delete the sheet")], remove, { class: "bad" }),
  );
}
