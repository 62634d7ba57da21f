/** @import { Child } from "./dom.js" */
import { explain } from "../net/api.js";
import { button } from "./controls.js";
import { singleTap } from "./single-tap.js";
import { toast } from "./toast.js";

/**
 * A button that asks the server for something. It takes one press at a time, ignores the second half of a double
 * tap that put it under the finger, and says why it failed.
 * @param {string} variants Classes beside "button".
 * @param {string} label Its full name, for a screen reader.
 * @param {() => Promise<unknown>} act
 * @param {...Child} children
 */
export function actionButton(variants, label, act, ...children) {
  const element = button(`${variants} single-tap`, singleTap(press), ...children);
  element.setAttribute("aria-label", label);

  async function press() {
    if (element.matches('[aria-busy], [aria-disabled="true"]')) return;
    element.setAttribute("aria-busy", "true");
    await act().catch((error) => toast(explain(error)));
    element.removeAttribute("aria-busy");
  }

  return element;
}
