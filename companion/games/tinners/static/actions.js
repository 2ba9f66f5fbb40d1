// The action step. Each part of a choice gives {title, body, pick}, where `pick` asks for an area:
// {open, marked, take(id)} is offered both on the map and in a list.

import { button, counted, field, fold, h, icon, segmented } from "../../ui.js";
import { auctionResult } from "./auctions.js";
import { act, choose, draft } from "./controls.js";
import { DRAWINGS, ORES, areaLine, cubeWords, range, signed } from "./pieces.js";

export const ACTIONS = {
  mine: "Mine ore",
  build_mine: "Build mine",
  miner: "Miner",
  port: "Port",
  adit: "Adit",
  train: "Train",
  pump: "Pumps",
  pasties: "Pasties",
};

const areasOf = ({ command }) => command.areas ?? [command.area];
export const offerAt = (page, type, id) => page.offers(type).find((o) => areasOf(o).includes(id));

export function actionButton(page, type, onclick) {
  const gain = type === "pasties" ? `, +£${page.limits.pasties_money}` : "";
  return button(
    [
      icon(DRAWINGS[type]),
      h("span", ACTIONS[type]),
      h("small", `${page.offer(type).time} time${gain}`),
    ],
    onclick,
    { key: type, class: "tall action" },
  );
}

export function actionStep(page) {
  const { type, areas = [] } = draft(page);
  if (!type) return { body: menu(page) };
  const parts = { mine: mining, build_mine: building, adit: digging, pump: pumping };
  const step = (parts[type] ?? placing)(page, areas);
  const cost = h("small", ` ${page.offer(type).time} time`);
  return { ...step, title: [step.title, cost], cancels: true };
}

/** Goes on with an action whose first area is already known, as when it was tapped on the map. */
export function beginAt(page, type, id) {
  if (type === "pump") return pumpFrom(page, [id], page.offer("pump").most);
  if (["mine", "build_mine", "adit"].includes(type)) return choose(page, { type, areas: [id] });
  return act(page, offerAt(page, type, id).command);
}

function menu(page) {
  const begin = (type) => (type === "pasties" ? act(page, { type }) : choose(page, { type }));
  return h(
    "div.actions",
    Object.keys(ACTIONS)
      .filter(page.offer)
      .map((type) => actionButton(page, type, () => begin(type))),
    button(
      [icon("tick"), h("span", "Pass"), h("small", "0 time")],
      () => act(page, { type: "pass" }),
      {
        class: "tall action pass",
      },
    ),
  );
}

function offered(page, type) {
  const open = new Set(page.offers(type).flatMap(areasOf));
  return Object.keys(page.game.areas).filter((id) => open.has(id));
}

/** The map is only a trace of the board, so the table has the last word on coasts and borders. */
function overruling(page, why) {
  const chosen = draft(page);
  return chosen.overrule
    ? h("p.note.warn", icon("warning"), "You are overruling the map. The log will say so.")
    : button(`${why} Overrule the map`, () => choose(page, { ...chosen, overrule: true }), {
        class: "quiet",
      });
}

function placing(page) {
  const { type, overrule } = draft(page);
  const { areas } = page.game;
  const open = overrule ? Object.keys(areas).filter((id) => !areas[id][type]) : offered(page, type);
  return {
    title: `Where does the ${type} go?`,
    body: type === "port" && overruling(page, "Coast missing?"),
    pick: { open, take: (area) => act(page, { type, area, ...(overrule && { overrule }) }) },
  };
}

function digging(page, [from]) {
  const chosen = draft(page);
  const { overrule } = chosen;
  const { areas } = page.game;
  const body = overruling(page, "Border missing?");
  const anywhere = Object.keys(areas);
  if (!from) {
    const take = (id) => choose(page, { ...chosen, areas: [id] });
    const open = overrule ? anywhere : offered(page, "adit");
    return { title: "Adit from where?", body, pick: { open, take } };
  }
  const ends = overrule
    ? anywhere.filter((id) => !areas[from].adits.includes(id))
    : page
        .offers("adit")
        .map(areasOf)
        .filter((pair) => pair.includes(from))
        .flat();
  const take = (to) =>
    act(page, { type: "adit", areas: [from, to], ...(overrule && { overrule }) });
  return {
    title: ["Adit from ", h("bdi", areas[from].name), " to where?"],
    body,
    pick: { open: ends.filter((id) => id !== from), marked: [from], take },
  };
}

function building(page, [area]) {
  if (area) return auctionResult(page, area);
  const take = (id) => beginAt(page, "build_mine", id);
  return { title: "Auction which area?", pick: { open: offered(page, "build_mine"), take } };
}

function stillWet(page, taken) {
  const left = (id) => page.game.areas[id].water - taken.filter((other) => other === id).length;
  return offered(page, "pump").filter((id) => left(id) > 0);
}

/** The stack's last disc, or the board's last water, ends the action. */
function pumpFrom(page, areas, stack) {
  if (areas.length < stack && stillWet(page, areas).length) {
    return choose(page, { type: "pump", areas, stack });
  }
  return act(page, { type: "pump", areas, stack });
}

function pumping(page, taken) {
  const chosen = draft(page);
  const { areas, developments } = page.game;
  const stack = chosen.stack ?? page.offer("pump").most;
  const stacks = [...new Set(developments.pumps)].sort((a, b) => b - a);
  const onchange = (size) => (chosen.stack = size);
  const done = () => act(page, { type: "pump", areas: taken, stack });
  return {
    title: stack > 1 ? `Pump ${taken.length + 1} of ${stack}: where?` : "Pump where?",
    body: taken.length
      ? h(
          "div.spread",
          h("p.grow", `1 water from ${taken.map((id) => areas[id].name).join(", 1 from ")}.`),
          button("That's all", done),
        )
      : stacks.length > 1 &&
        field("Stack", segmented({ label: "Stack", value: stack, choices: stacks, onchange })),
    pick: {
      open: stillWet(page, taken),
      marked: taken,
      take: (id) => pumpFrom(page, [...taken, id], stack),
    },
  };
}

function mining(page, [only]) {
  const offers = only ? [offerAt(page, "mine", only)] : page.offers("mine");
  offers.sort((a, b) => b.loads[0].profit - a.loads[0].profit);
  return {
    title: "Mine how much?",
    body: offers.map((offer) => loads(page, offer)),
    marked: offers.map(({ command }) => command.area),
  };
}

function loads(page, { command, most, cost_each, loads: likely }) {
  const { areas, prices } = page.game;
  const area = areas[command.area];
  const load = ({ tin, copper, cost, profit }, first) =>
    button(
      [
        h("span.grow", cubeWords({ tin, copper }, ORES), h("small", `costs £${cost}`)),
        h("span", `${signed(profit)} `, h("small", profit < 0 ? "loss" : "profit")),
      ],
      () => act(page, { ...command, tin, copper }),
      { class: ["line", first && profit > 0 && "good"] },
    );
  const others = range(0, Math.min(most, area.tin))
    .flatMap((tin) => range(0, Math.min(most - tin, area.copper)).map((copper) => [tin, copper]))
    .filter(([t, c]) => t + c && !likely.some(({ tin, copper }) => tin === t && copper === c))
    .map(([tin, copper]) => {
      const cost = (tin + copper) * cost_each;
      return { tin, copper, cost, profit: tin * prices.tin + copper * prices.copper - cost };
    });
  return h(
    "div.loads",
    { key: command.area, role: "group", "aria-label": area.name },
    h("h3.area-line", areaLine(area)),
    likely.map((each, number) => load(each, number === 0)),
    others.length > 0 &&
      fold(
        counted(others.length, "other amount"),
        others.map((each) => load(each)),
      ),
  );
}
