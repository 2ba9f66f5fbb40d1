// The touch guard: a touch counts only for the control that the finger was aimed at. It stands in
// front of every button, link and fold on the page. The keyboard never passes through it.

const DOUBLE_TAP_MS = 300; // from one touch's end to the next one's start
const SAME_SPOT_PX = 16;
const EXPECTED_MS = 350; // to take in a change that this phone asked for
const SURPRISE_MS = 650; // to stop a finger when the screen changes by itself
const CONTROLS = "button, a[href], summary, [data-control]";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{meaning: string, box: DOMRect}} Look
 * @typedef {object} Change
 * @property {Element} control
 * @property {boolean} renewed It appeared, went or changed its meaning, rather than only moved.
 * @property {DOMRect} [from] Where it was before.
 * @property {number} until
 * @property {number} touches How many fingers had come down before it.
 * @typedef {Point & {control: Element | null, at: number, ignored: boolean}} Touch
 */

/** @type {Change[]} */
let changes = [];
/** @type {Touch | null} */
let last = null;
let touches = 0;
let clickDue = false;
/** @type {Element | null} The control whose handler has run since the last drawing. */
let acting = null;
let answeredAt = -Infinity;
/** @type {Map<Element, number>} How many answers each control still waits for. */
const pending = new Map();

/** Tests put their own clock in `touchClock`. */
const now = () => (Reflect.get(window, "touchClock") ?? performance).now();

/** @param {Element} control */
const repeats = (control) => control.hasAttribute("data-repeats");

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @type {(box: DOMRect | undefined, point: Point) => boolean} */
const holds = (box, { x, y }) =>
  box !== undefined && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** The controls that a finger can reach. */
function survey() {
  const sheet = [...document.querySelectorAll("dialog[open]")].pop();
  /** @type {Map<Element, Look>} */
  const looks = new Map();
  for (const control of [sheet ?? [], ...(sheet ?? document).querySelectorAll(CONTROLS)].flat()) {
    const box = control.getBoundingClientRect();
    const meaning =
      control.getAttribute("data-means") ??
      control.getAttribute("aria-label") ??
      control.textContent;
    if (box.width) looks.set(control, { meaning: `${repeats(control)} ${meaning}`, box });
  }
  return looks;
}

/**
 * Draws, and notes what that did to the controls.
 * @param {() => void} draw
 */
export function watchChanges(draw) {
  const before = survey();
  draw();
  const after = survey();
  const time = now();
  const expected = acting || time - answeredAt < EXPECTED_MS;
  const until = time + (expected ? EXPECTED_MS : SURPRISE_MS);
  changes = changes.filter((change) => change.until > time || (clickDue && isSinceDown(change)));
  for (const control of new Set([...before.keys(), ...after.keys()])) {
    const [was, is] = [before.get(control), after.get(control)];
    // "Bid £3" that follows its stepper to "Bid £4" surprises nobody.
    const follows = was && is && acting && acting !== control;
    const renewed = !follows && was?.meaning !== is?.meaning;
    const moved = JSON.stringify(was?.box) !== JSON.stringify(is?.box);
    if (renewed || moved) changes.push({ control, renewed, from: was?.box, until, touches });
  }
  acting = null;
}

/** @param {Change} change */
const isSinceDown = (change) => change.touches === touches;

/**
 * Says whose handler is about to run.
 * @param {Event} event
 */
export function noteHandler(event) {
  if (event.type === "submit") acting = /** @type {SubmitEvent} */ (event).submitter;
  else if (/^(click|pointer(down|move|up))$/.test(event.type)) acting = controlOf(event);
}

/**
 * Marks the control that is being tapped as waiting for the box, and so deaf to an impatient finger.
 * @param {Promise<unknown>} answer
 */
export function awaitAnswer(answer) {
  const control = acting;
  if (!control) return;
  pending.set(control, (pending.get(control) ?? 0) + 1);
  control.setAttribute("data-pending", "");
  const done = () => {
    answeredAt = now();
    const left = (pending.get(control) ?? 1) - 1;
    if (left) return void pending.set(control, left);
    pending.delete(control);
    control.removeAttribute("data-pending");
    if (repeats(control)) return;
    changes.push({ control, renewed: true, until: answeredAt + EXPECTED_MS, touches: -1 });
  };
  answer.then(done, done);
}

/** @type {(control: Element, point: Point) => boolean} */
function isMeantForAnother(control, point) {
  const time = now();
  const recent = changes.filter(({ until }) => until > time);
  const own = recent.filter((change) => change.control === control);
  const displaced = recent.some(
    (change) => change.control !== control && holds(change.from, point),
  );
  if (own.some(({ renewed, from }) => renewed && from)) return true;
  // GO may be pressed the moment that it appears, unless it took another control's place.
  if (repeats(control)) return displaced && own.some(({ from }) => !holds(from, point));
  if (control instanceof HTMLDialogElement && displaced) return true;
  return pending.has(control) || own.some(({ renewed, from }) => renewed || !holds(from, point));
}

/** @type {(control: Element, point: Point) => boolean} */
function isSecondTouch(control, { x, y }) {
  if (!last || now() - last.at > DOUBLE_TAP_MS) return false;
  if (control === last.control) return !repeats(control);
  // A finger that drums on one spot is not aiming at what has come to lie there.
  const unfolded = last.control?.matches("summary"); // which moves things with no drawing
  const isNew = last.ignored || unfolded || changes.some((change) => change.control === control);
  return isNew && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
}

/** @param {PointerEvent} event */
function down(event) {
  const control = controlOf(event);
  const point = { x: event.clientX, y: event.clientY };
  const ignored =
    control !== null && (isSecondTouch(control, point) || isMeantForAnother(control, point));
  last = { ...point, control, at: now(), ignored };
  touches++;
  clickDue = true;
  if (ignored) event.stopPropagation();
}

/** @param {MouseEvent} event */
function click(event) {
  if (!last || !clickDue || event.detail === 0) return; // a keyboard's or a screen reader's
  clickDue = false;
  const control = controlOf(event);
  const same = control === last.control;
  const changed = changes.some(
    (change) => change.control === control && isSinceDown(change) && (change.renewed || !same),
  );
  // A phone may give the click to a control close by, which the touch itself had missed.
  const strayed = control && !same && isMeantForAnother(control, last);
  if (last.ignored || changed || strayed) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control?.matches("a")) answeredAt = now(); // the view that follows was asked for
}

addEventListener("pointerdown", down, true);
addEventListener("pointerup", () => last && (last.at = now()), true);
addEventListener("pointercancel", () => (last = null), true); // it was a scroll
addEventListener("click", click, true);
