/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { DOUBLE_TAP_MS, singleTap } from "./single-tap.js";

/** A dialog that can scroll no further than this hides only its padding. */
const UNSEEN_PX = 12;

/**
 * Shows a modal that closes on Escape, on its cross or on a press outside, and then removes itself.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const cross = h(
    "button",
    { type: "button", class: "button quiet square", "aria-label": "Close", onclick: () => dialog.close() },
    icon("close"),
  );
  const head = h("div", { class: "dialog-head" }, h("h2", null, title), cross);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "dialog", "aria-label": title }, head, ...children);
  // Any sooner, a press outside is the second half of the double tap that opened it.
  setTimeout(() => dialog.hasAttribute("closedby") || dialog.setAttribute("closedby", "any"), DOUBLE_TAP_MS);
  // The browser returns the focus to the opener, unless that has been redrawn in the meantime.
  const surroundings = document.activeElement?.parentElement?.closest("[tabindex]");
  dialog.addEventListener("close", () => {
    dialog.remove();
    const lost = document.activeElement === document.body;
    if (lost && surroundings instanceof HTMLElement) surroundings.focus({ preventScroll: true });
  });
  dialog.addEventListener(
    "input",
    ({ target }) => /** @type {Element} */ (target).closest("form") && holdOpen(dialog),
  );
  document.body.append(dialog);
  dialog.showModal();
  markOverflow(dialog);
  return dialog;
}

/**
 * A phone shows no scrollbar at rest, so the stylesheet needs to know when there is more below.
 * @param {HTMLDialogElement} dialog
 */
function markOverflow(dialog) {
  const mark = () =>
    dialog.classList.toggle(
      "more-below",
      dialog.scrollHeight - dialog.scrollTop - dialog.clientHeight > UNSEEN_PX,
    );
  const resizes = new ResizeObserver(mark);
  for (const part of [dialog, ...dialog.children]) resizes.observe(part);
  dialog.addEventListener("scroll", mark);
  dialog.addEventListener("close", () => resizes.disconnect());
}

/**
 * Marks a dialog as holding something unsaved, which a stray press outside must not throw away.
 * @param {HTMLDialogElement} dialog
 */
export function holdOpen(dialog) {
  dialog.setAttribute("closedby", "closerequest");
  dialog.dataset.unsaved = "";
}

/**
 * Closes every dialog for an interruption.
 * @returns {() => void} Brings back the one that held something unsaved, if any did.
 */
export function suspendDialogs() {
  const unsaved = document.querySelector(/** @type {"dialog"} */ ("dialog[data-unsaved]"));
  closeDialogs();
  return () => unsaved && document.body.appendChild(unsaved).showModal();
}

/** Dismisses every modal, for when the page beneath gives way to another. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Asks before something that cannot be taken back. The safe answer has the focus.
 * @param {{ title: string, body: string, confirm: string, cancel?: string, otherwise?: Child }} question `otherwise` is a third way out.
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, body, confirm, cancel = "Cancel", otherwise }) {
  const no = h(
    "button",
    { type: "button", class: "button", autofocus: true, onclick: () => dialog.close() },
    cancel,
  );
  const yes = h(
    "button",
    { type: "button", class: "button primary", onclick: singleTap(() => dialog.close("yes")) },
    confirm,
  );
  const dialog = openDialog(
    title,
    h("p", { class: "soft" }, body),
    h("div", { class: "dialog-actions" }, no, otherwise, yes),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
