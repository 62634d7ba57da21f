// What a key press means on any layout, and with any input method.

/** @type {Record<string, string>} The signs that shortcuts use, where a US keyboard has them. */
const SIGNS = { BracketLeft: "[", BracketRight: "]", Minus: "-", Equal: "=" };

/**
 * The key that a shortcut is matched against. A Latin layout prints its letters on the caps, so they count wherever
 * they lie. Any other script has US letters printed beside its own, so there the key's position counts.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function shortcutKey({ key, code, shiftKey }) {
  if (/^[\p{ASCII}\p{Script=Latin}]/u.test(key)) return key;
  if (code === "Slash" && shiftKey) return "?";
  return /^Key([A-Z])$/.exec(code)?.[1] ?? SIGNS[code] ?? key;
}

/**
 * Whether an input method is using this key, to choose or cancel a conversion. Safari ends the composition before
 * it reports the key that did so, and marks that key only with the code 229.
 * @param {Pick<KeyboardEvent, "isComposing" | "keyCode">} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
