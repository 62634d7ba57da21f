import { h } from "./dom.js";
import { toast } from "./toast.js";

/**
 * Copies text and says how that went. Over plain HTTP there is no clipboard API, and the older command stands in.
 * @param {string} text
 * @param {string} what Such as "Invite link".
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) return toast(`This browser would not copy it. Here it is: ${text}`);
  }
  toast(
    text.includes("#join=") ? `${what} copied. It lets anyone into this private site.` : `${what} copied`,
  );
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = h("textarea", { class: "visually-hidden", readonly: true }, text);
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
