// A card as it is being traced, by a finger or by keys.

import { beside, place, spaceAt } from "./spaces.js";

const CORE = 0.36; // how near a space's middle a dragged finger must come, in spaces
const SAMPLE = 0.1;

export class Tracing {
  marks = [];
  cursor = "a1"; // where the keys act, and where a trap goes
  name = "";

  constructor(size) {
    this.size = size;
  }

  get end() {
    return this.marks.at(-1)?.space;
  }

  markOn(space) {
    return this.marks.find((mark) => mark.space === space);
  }

  /** The cursor's space, if it can hold a trap. Nobody steps on to the start. */
  get chosen() {
    return this.marks.slice(1).find((mark) => mark.space === this.cursor);
  }

  /** Chooses a space of the path, or carries the path on to one in a straight line. */
  touch(space) {
    this.cursor = space;
    if (this.markOn(space) || (this.end && this.extend(space))) return;
    if (this.marks.length < 2) this.marks = [{ space }];
  }

  extend(space) {
    const [[x1, y1], [x2, y2]] = [place(this.end), place(space)];
    if (x1 !== x2 && y1 !== y2) return false;
    const length = Math.abs(x2 - x1 + y2 - y1);
    const between = Array.from({ length }, (_, n) =>
      spaceAt(x1 + Math.sign(x2 - x1) * (n + 1), y1 + Math.sign(y2 - y1) * (n + 1), this.size),
    );
    if (between.some((one) => this.markOn(one))) return false;
    this.marks.push(...between.map((one) => ({ space: one })));
    return true;
  }

  back() {
    this.marks.pop();
    this.cursor = this.end ?? this.cursor;
  }

  /** An arrow key draws from the path's end, and elsewhere only moves the cursor. */
  arrow(direction) {
    const space = beside(this.cursor, direction, this.size);
    if (space && this.cursor === this.end) this.extend(space);
    this.cursor = space ?? this.cursor;
  }

  toggleTrap(trap) {
    if (this.chosen) this.chosen.trap = this.chosen.trap === trap ? undefined : trap;
  }

  /** Points are measured in spaces from the board's top left corner. */
  press(point) {
    const space = this.spaceUnder(point);
    if (space) this.touch(space);
    this.finger = space === this.end ? point : null;
    this.grazed = null;
  }

  /** A quick finger is reported only now and then, so the line between is followed. */
  drag([x, y]) {
    if (!this.finger) return;
    const [fromX, fromY] = this.finger;
    const samples = Math.ceil(Math.hypot(x - fromX, y - fromY) / SAMPLE);
    for (let n = 1; n <= samples; n++) {
      this.pass([fromX + ((x - fromX) * n) / samples, fromY + ((y - fromY) * n) / samples]);
    }
    this.finger = [x, y];
    this.cursor = this.end;
  }

  lift() {
    this.finger = null;
  }

  pass(point) {
    const space = this.spaceUnder(point);
    if (!space || space === this.end) return;
    const inCore = point.every((n) => Math.abs((n % 1) - 0.5) <= CORE);
    if (!inCore) {
      if (touching(space, this.end) && !this.markOn(space)) this.grazed = space;
      return;
    }
    if (space === this.marks.at(-2)?.space) this.back();
    else if (
      !this.markOn(space) &&
      !this.extend(space) &&
      this.grazed &&
      touching(this.grazed, space)
    ) {
      this.marks.push({ space: this.grazed }, { space }); // a corner that was cut
    }
    this.grazed = null;
  }

  spaceUnder([x, y]) {
    return spaceAt(Math.floor(x), Math.floor(y), this.size);
  }
}

function touching(one, other) {
  const [[x1, y1], [x2, y2]] = [place(one), place(other)];
  return Math.abs(x2 - x1) + Math.abs(y2 - y1) === 1;
}
