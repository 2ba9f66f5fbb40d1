// Setting up: the way to play, the table's board and seconds, and what differs for one player.

import {
  button,
  chip,
  counted,
  field,
  fold,
  h,
  icon,
  segmented,
  textField,
  toggle,
} from "../../ui.js";
import { duration, secondsStepper } from "../../race.js";
import { editor, openEditor } from "./editor.js";
import { boardName, limits, sizes } from "./spaces.js";

const WAYS = [
  ["box", "box", "The box guides", "It makes the paths, and judges."],
  ["printed", "cards", "The box guides printed cards", "Trace each card once, and it is kept."],
  ["human", "person", "A person guides", "From the card in their hand."],
];

export function startOptions(last, { table }) {
  const {
    size,
    seconds = table.settings.seconds,
    trail = false,
    strict = false,
    tie = "share",
    seen,
  } = last;
  const human = last.guide === "human";
  return {
    way: human ? "human" : last.library ? "printed" : "box",
    onPhones: human && last.library,
    ...{ size, seconds, trail, strict, tie, seen, seed: "" },
    each: new Map(Object.entries(structuredClone(last.each ?? {}))),
  };
}

const usesLibrary = ({ way, onPhones }) =>
  way === "printed" || (way === "human" && onPhones === true);

const tableSize = ({ players, options }) =>
  options.size ?? limits().suggested_sizes[players.length];

/** What is chosen for one player, less whatever no longer applies. */
function ownOptions({ players, options }, name, library) {
  const { card, guided_by, ...own } = options.each.get(name) ?? {};
  const printed = usesLibrary(options) && library?.cards.find((one) => one.name === card);
  return {
    ...own,
    ...(players.includes(guided_by) && { guided_by }),
    ...(printed && { card, size: printed.size }),
  };
}

export function finishOptions(form, page) {
  const { way, seconds, trail, strict, tie, seen, seed } = form.options;
  return {
    guide: way === "human" ? "human" : "box",
    library: usesLibrary(form.options),
    ...{ size: tableSize(form), seconds, trail, strict, tie, seen },
    seed: /^\d+$/.test(seed.trim()) ? Number(seed) : seed.trim() || null, // the box refuses words
    each: Object.fromEntries(
      form.players.map((name) => [name, ownOptions(form, name, page.library)]),
    ),
  };
}

function choice(label, value, choices, onchange, hint) {
  return field(label, segmented({ label, value, choices, onchange }), hint);
}

function picker(label, value, choices, onchange) {
  const one = ([own, shown, props]) =>
    h("option", { value: own, selected: own === value, ...props }, shown);
  return h(
    "label.text-field",
    h("span.caption", label),
    h("select", { value, onchange: (event) => onchange(event.target.value) }, choices.map(one)),
  );
}

function changeOwn({ options }, name, change) {
  options.each.set(name, { ...options.each.get(name), ...change });
}

export function setup(page, form) {
  const { options, players } = form;
  const set = (key) => (to) => (options[key] = to);
  const switchFor = (key, label, hint) =>
    toggle({ label, hint, value: options[key], onchange: set(key) });
  const boxJudges = options.way !== "human";
  const way = ([value, picture, title, hint]) =>
    button(
      [icon(picture), h("span.caption", h("span", title), h("small", hint))],
      () => (options.way = value),
      { "aria-pressed": options.way === value },
    );
  return [
    h("div.path-ways", { role: "group", "aria-label": "Who guides" }, WAYS.map(way)),
    choice("Board", tableSize(form), sizes(), set("size"), "4×4 suits young players, or six."),
    field("Each turn", secondsStepper("Each turn", options.seconds, set("seconds"))),
    fileTrouble(page, options),
    usesLibrary(options) && dealing(page, form),
    h(
      "div.list.path-folds",
      players.map((name, seat) => h("div", { key: name }, ownFold(page, form, name, seat))),
      fold(
        "More options",
        boxJudges
          ? [
              switchFor(
                "trail",
                "Show the trail",
                "What each player has found stays on the board.",
              ),
              switchFor("strict", "Name the action", "Otherwise, do it for real and tap Did it."),
            ]
          : switchFor(
              "onPhones",
              "Cards on the guides' phones",
              "Dealt from the library, in place of printed ones.",
            ),
        choice(
          "If several escape",
          options.tie,
          [
            ["share", "All win"],
            ["time", "Most time left wins"],
          ],
          set("tie"),
        ),
        (boxJudges || options.onPhones) &&
          textField({
            label: "Deal number",
            hint: "Optional. The same number gives the same paths.",
            value: options.seed,
            onchange: (to) => (options.seed = to),
            inputmode: "numeric",
            maxlength: 9,
          }),
      ),
    ),
    editor(page),
  ];
}

/** A spoiled card matters only to a game that deals cards, but the traps matter to every game. */
function fileTrouble({ library, libraryError }, options) {
  const faults = (library?.faults ?? []).filter(({ card }) => !card || usesLibrary(options));
  const texts = libraryError ? [libraryError] : faults.map(({ text }) => text);
  if (libraryError)
    texts.push("Until it is mended, no card is dealt and traps have their usual actions.");
  return texts.map((text) => h("p.note.warn", icon("warning"), text));
}

function ownFold(page, form, name, seat) {
  const { options, players } = form;
  const own = ownOptions(form, name, page.library);
  const { size = tableSize(form), seconds = options.seconds, trail = options.trail } = own;
  const set = (key) => (to) => changeOwn(form, name, { [key]: to });
  const guides = players.filter((other) => other !== name).map((other) => [other, other]);
  return fold(
    [h("span.grow", chip(name, seat)), h("small", `${boardName(size)}, ${duration(seconds)}`)],
    !own.card &&
      field(
        "Board",
        segmented({
          label: `${name}'s board`,
          value: size,
          choices: sizes(),
          onchange: set("size"),
        }),
      ),
    field("Each turn", secondsStepper(`${name}'s turn`, seconds, set("seconds"))),
    options.way !== "human" &&
      toggle({
        label: "Show the trail",
        hint: "For a young player.",
        value: trail,
        onchange: set("trail"),
      }),
    guides.length > 1 &&
      picker(
        "Guided by",
        own.guided_by ?? players[(seat + 1) % players.length],
        guides,
        set("guided_by"),
      ),
  );
}

/** Each player's card: dealt, chosen by name, or traced now by their guide. */
function dealing(page, form) {
  const cards = page.library?.cards ?? [];
  const owns = form.players.map((name) => ({
    size: tableSize(form),
    ...ownOptions(form, name, page.library),
  }));
  const row = (name, seat) => {
    const { card = "", size } = owns[seat];
    const give = (chosen) => changeOwn(form, name, { card: chosen });
    const taken = (one) => one.name !== card && owns.some((own) => own.card === one.name);
    const choices = cards.map((one) => [
      one.name,
      `${one.name} (${boardName(one.size)})`,
      { disabled: taken(one) },
    ]);
    const trace = () => openEditor(page.ui, { size, title: `Trace ${name}'s card`, saved: give });
    return h(
      "div.row.ends",
      { key: name },
      picker(h("span", h("bdi", name), "'s card"), card, [["", "Deal one"], ...choices], give),
      button([icon("edit"), "Trace"], trace, {
        "aria-label": `Trace ${name}'s card`,
        disabled: !page.library,
      }),
    );
  };
  const shortage = ([size, board]) => {
    const missing =
      owns.filter((own) => own.size === size).length -
      cards.filter((one) => one.size === size).length;
    return (
      missing > 0 &&
      h(
        "p.note.warn",
        icon("warning"),
        `Trace ${counted(missing, `more ${board} card`)} to play this way.`,
      )
    );
  };
  return [
    page.library && sizes().map(shortage),
    form.players.map(row),
    h("small", "Hand the phone to the guide for tracing, since the player must not see the card."),
  ];
}
