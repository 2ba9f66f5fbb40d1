// Choosing a sheet or typing a title, and the list of the table's sheets.

import { libraryTrouble } from "../../libraries.js";
import { live } from "../../store.js";
import { button, foldName, h, icon, sameName } from "../../ui.js";
import { fromData, msg } from "../../words.js";
import { chosen, endChoices, numberOrText, textOf, wayChoice } from "./controls.js";
import { draftOf, editor, openEditor } from "./editor.js";
import { summary } from "./words.js";

/** @import {Page, Sheet} from "./types.js" */
/** @typedef {import("./editor.js").Draft & {target: string}} Options A `target` replaces a sheet's. */

/** @type {(last: Partial<Sheet> & {sheet?: string, copy?: Partial<Sheet>}) => Options} */
export function startOptions(last) {
  const { way, wins, ends_at, rounds } = last;
  const title = last.title ?? fromData(last.copy?.title ?? "");
  const plain = !way || way === "lines" ? (rounds ? "rounds" : "tally") : way;
  if (last.sheet) return { ...draftOf({ title, way: "tally" }), target: String(ends_at ?? "") };
  return { ...draftOf({ title, way: plain, wins, ends_at, rounds }), target: "" };
}

/** @param {Sheet} sheet */
const spellings = ({ title }) => [title, fromData(title)];

/** @type {(page: Page, title: string) => Sheet | undefined} */
const sheetCalled = (page, title) =>
  page.library?.sheets.find((sheet) => spellings(sheet).some((own) => sameName(own, title)));

/** @type {(form: {options: Options}, page: Page) => object} */
export function finishOptions({ options }, page) {
  const sheet = sheetCalled(page, options.title);
  if (!sheet) return { title: options.title.trim() || undefined, ...chosen(options) };
  return { sheet: sheet.name, ends_at: sheet.ends_at && numberOrText(options.target) };
}

/** @param {Page} page */
const faults = (page) =>
  page.library?.faults.map((fault) => h("p.note.bad", icon("warning"), h("span.grow", fault)));

/** @type {(page: Page, form: {options: Options}) => unknown} */
export function setup(page, { options }) {
  const sheet = sheetCalled(page, options.title);
  const all = page.library?.sheets ?? [];
  const found = all.filter((one) =>
    spellings(one).some((title) => foldName(title).includes(foldName(options.title))),
  );
  const choose = (/** @type {string} */ title) => Object.assign(options, { title, target: "" });
  const pill = (/** @type {Sheet} */ one) =>
    button(h("bdi", fromData(one.title)), () => choose(one === sheet ? "" : fromData(one.title)), {
      key: one.name,
      class: "pill",
      "aria-pressed": one === sheet,
    });
  return [
    libraryTrouble(page),
    faults(page),
    textOf(options, "title", msg("Which game?"), {
      hint: msg("Pick a sheet, or type any title."),
      maxlength: live.lobby.limits.name,
    }),
    h("div.row", (sheet || !found.length ? all : found).map(pill)),
    sheet
      ? [
          h("p.note", summary(sheet)),
          sheet.ends_at &&
            textOf(options, "target", msg("This time it ends at"), {
              inputmode: "numeric",
              placeholder: sheet.ends_at,
            }),
          button([icon("edit"), msg("Change this sheet")], () => openEditor(page, sheet)),
        ]
      : [wayChoice(options, ["tally", "rounds", "result"]), endChoices(options)],
    button([icon("plus"), msg("Make a sheet")], () =>
      openEditor(page, { title: sheet ? "" : options.title }),
    ),
    editor(page, choose),
  ];
}

export const library = {
  title: msg("Score sheets"),
  /** @param {Page} page */
  view(page) {
    const one = (/** @type {Sheet} */ sheet) =>
      h(
        "li.spread",
        { key: sheet.name },
        h("span.grow", h("b", h("bdi", fromData(sheet.title))), h("small", summary(sheet))),
        page.joined &&
          button(msg("Change"), () => openEditor(page, sheet), {
            "aria-label": msg("Change {title}", { title: fromData(sheet.title) }),
          }),
      );
    return [
      faults(page),
      page.joined &&
        button([icon("plus"), msg("Make a sheet")], () => openEditor(page, {}), {
          class: "primary big",
        }),
      h("ul.card.list", page.library?.sheets.map(one)),
      editor(page),
    ];
  },
};
