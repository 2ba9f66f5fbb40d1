// The map's shapes, worked out from the board's positions and borders. So a corrected border, or a
// table's own board, is drawn as truly as the one that ships.

const SPACING = 100; // between the middles of neighbours: room for a name, cubes and pieces
const REACH = 68; // from an area's middle to the sea
const CHANNEL = 7; // how far each side draws back where two areas share no border
const BOARD_SHAPE = 5 / 4;

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const known = new Map();

/** {box, cells: {id: {x, y, outline}}, links}. Links are borders between areas that do not touch. */
export function layOut(areas) {
  const key = JSON.stringify(Object.entries(areas).map(([id, a]) => [id, a.x, a.y, a.neighbours]));
  if (!known.has(key)) known.set(key, draw(spread(areas)));
  return known.get(key);
}

/** The printed areas differ in size. Here each moves a little, until all have the same room. */
function spread(areas) {
  const spots = Object.entries(areas).map(([id, { x, y, neighbours }], number) => ({
    id,
    neighbours,
    x: x * BOARD_SHAPE + Math.cos(number) / 100, // no two in quite the same place
    y: y + Math.sin(number) / 100,
  }));
  const nearest = spots.map((a) => Math.min(40, ...spots.map((b) => (a === b ? 40 : gap(a, b)))));
  const scale = SPACING / Math.max(4, nearest.reduce((a, b) => a + b) / spots.length);
  for (const spot of spots) Object.assign(spot, { x: spot.x * scale, y: spot.y * scale });
  const pairs = spots.flatMap((a, number) => spots.slice(0, number).map((b) => [a, b]));
  // A border across the whole map would fold it up, so only the near ones pull.
  const pulls = pairs.map(([a, b]) => a.neighbours.includes(b.id) && gap(a, b) < 3.2 * SPACING);
  for (let round = 0; round < 200; round++) {
    pairs.forEach(([a, b], number) => {
      const apart = gap(a, b);
      const wanted = pulls[number] ? SPACING : Math.max(apart, 1.3 * SPACING);
      const share = ((apart - wanted) / apart) * (apart < SPACING ? 0.2 : 0.05);
      const [x, y] = [(b.x - a.x) * share, (b.y - a.y) * share];
      [a.x, a.y, b.x, b.y] = [a.x + x, a.y + y, b.x - x, b.y - y];
    });
  }
  return spots;
}

function draw(spots) {
  const cells = new Map();
  const links = [];
  for (const spot of spots) {
    let corners = Array.from({ length: 24 }, (_, step) => ({
      x: spot.x + REACH * Math.cos((step * Math.PI) / 12),
      y: spot.y + REACH * Math.sin((step * Math.PI) / 12),
    }));
    const others = spots.filter((other) => other !== spot);
    const borders = (other) => spot.neighbours.includes(other.id);
    for (const other of others) corners = cut(corners, spot, other, borders(other) ? 0 : CHANNEL);
    for (const other of others.filter(borders)) {
      const shared = corners.filter((at) => Math.abs(gap(at, spot) - gap(at, other)) < 0.01);
      const touch = shared.length > 1 && gap(shared[0], shared.at(-1)) > 15;
      if (!touch && spot.id < other.id) links.push([spot.id, other.id]);
    }
    cells.set(spot.id, { x: spot.x, y: spot.y, outline: outline(corners) });
  }
  const span = (axis) => {
    const all = spots.map((spot) => spot[axis]);
    const least = Math.min(...all) - REACH - 8;
    return [least, Math.max(...all) + REACH + 8 - least];
  };
  const [[x, width], [y, height]] = [span("x"), span("y")];
  return { box: { x, y, width, height }, cells, links };
}

/** The part of a convex shape that is nearer to `own` than to `other`, by `margin`. */
function cut(corners, own, other, margin) {
  const apart = gap(own, other);
  const beyond = (at) =>
    ((at.x - own.x) * (other.x - own.x) + (at.y - own.y) * (other.y - own.y)) / apart -
    (apart / 2 - margin);
  return corners.flatMap((from, number) => {
    const to = corners[(number + 1) % corners.length];
    const [a, b] = [beyond(from), beyond(to)];
    return [...(a <= 0 ? [from] : []), ...(a * b < 0 ? [between(from, to, a / (a - b))] : [])];
  });
}

/** The ends of a line over the border of two areas. It passes above the lower one's name. */
export function crossing(a, b) {
  const apart = gap(a, b);
  const [across, down] = [(b.x - a.x) / apart, (b.y - a.y) / apart];
  const aside = Math.abs(down) > 0.25 ? 13 * Math.sign(across) : 0;
  const end = ({ x, y }) => ({ x: x + aside * down, y: y - aside * across });
  return [end(between(a, b, 44 / apart)), end(between(b, a, 44 / apart))];
}

function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** A ripple that depends only on the place, so that both sides of a border bend alike. */
function outline(corners) {
  const points = corners.flatMap((from, number) => {
    const to = corners[(number + 1) % corners.length];
    const steps = Math.ceil(gap(from, to) / 6);
    return Array.from({ length: steps }, (_, step) => between(from, to, step / steps));
  });
  const ripple = (along, across) =>
    2.2 * Math.sin(along / 13) + 1.2 * Math.sin((along + across) / 6);
  return points
    .map(({ x, y }) => `${(x + ripple(y, x)).toFixed(1)},${(y + ripple(x, -y)).toFixed(1)}`)
    .join(" ");
}
