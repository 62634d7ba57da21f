/** @import { Play } from "../net/types.js" */
import { animate } from "../cards/motion.js";
import { markLearned } from "../state/learned.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { loadCourse } from "./course.js";
import { readPlay } from "./notation.js";
import { createSandbox } from "./sandbox.js";

/** After the first play, a newcomer gets this long to find the next before it is pointed out. */
const THINKING_MS = 4000;

const MORAL = "Clear all 52 cards as fast as you can. If you get stuck, undo.";

/**
 * Resolves when the dialog has closed: to false if the player backed out of it.
 * @param {string} gameId
 * @param {() => boolean} inTime whether it is still wanted, once everything has loaded
 */
export async function openGuide(gameId, inTime) {
  const subject = await loadCourse(gameId);
  if (!inTime()) return true;
  const { lesson } = subject.course;
  const { steps, moral = MORAL } = lesson;

  const title = h("h3");
  const text = h("p");
  // The page's own live regions are inert behind a modal.
  const words = h("div", { class: "guide-words", role: "status" }, title, text);
  const pips = steps.map(() => h("i"));
  const sandbox = createSandbox(lesson, subject, show, objection);
  const leave = () => dialog.close("learned");
  const done = button("primary large", leave, "Got it", icon("arrow"));
  const dialog = openDialog(
    `Learn ${subject.game.name}`,
    words,
    h("div", { class: "guide-table felt on-felt" }, sandbox.element, done),
    h("div", { class: "guide-pips", "aria-hidden": true }, pips),
  );
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let thinking;

  /** @type {(play: Play, step: number) => string} */
  function objection({ action, cards }, step) {
    const [, advice, named] = steps[step];
    const wanted = named ? readPlay(named, sandbox.run.position) : null;
    const fits = wanted ? action === wanted.action && cards?.[0] === wanted.cards?.[0] : action === "remove";
    return fits ? "" : `Not yet. ${advice}`;
  }

  function pointOut() {
    const { line, position, plays } = sandbox.run;
    const named = steps[line.length][2];
    sandbox.pointOut(named ? readPlay(named, position) : { action: "remove", cards: plays[0] });
  }

  /** @param {string} fault */
  function show(fault) {
    const step = sandbox.run.line.length;
    const [heading, advice] = steps[step] ?? ["That is the whole game", moral];
    if (!fault) animate(words, { opacity: [0, 1], translate: ["0 0.4rem", "0 0"] }, 240);
    setText(title, heading);
    setText(text, fault || advice);
    text.classList.toggle("fault", fault !== "");
    for (const [index, pip] of pips.entries()) pip.classList.toggle("done", index < step);

    clearTimeout(thinking);
    done.hidden = step < steps.length;
    sandbox.element.inert = !done.hidden;
    if (!done.hidden) done.focus();
    else if (step === 0 || fault || steps[step][2]) pointOut();
    else thinking = setTimeout(pointOut, THINKING_MS);
  }

  dialog.classList.add("guide");
  dialog.setAttribute("closedby", "closerequest");
  dialog.querySelector(".dialog-head button")?.replaceWith(button("quiet", leave, "Skip"));
  show("");
  sandbox.element.querySelector(/** @type {"button"} */ ("button:not([tabindex='-1'])"))?.focus();

  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  clearTimeout(thinking);
  sandbox.destroy();
  // Escape, Back and a countdown close it too, and teach nothing.
  const learned = dialog.returnValue === "learned";
  if (learned) markLearned(gameId);
  return learned;
}
