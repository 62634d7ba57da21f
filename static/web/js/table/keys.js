import { shortcutKey } from "../ui/keyboard.js";

/** The number row, left to right. */
export const PILE_KEYS = [..."1234567890-="];

const PILE_CODES = [...[..."1234567890"].map((digit) => `Digit${digit}`), "Minus", "Equal"];

/** Restart cannot be taken back and R lies under the pile keys, so it takes Shift as well. */
export const KEYS = {
  draw: "D",
  undo: "Z",
  restart: "Shift+R",
  hint: "H",
  rescue: "S",
  resign: "X",
  read: "L",
  mute: "M",
  help: "?",
  putDown: "Escape",
};

/** @typedef {keyof typeof KEYS} Command */

/** @type {Record<string, Command>} */
const COMMANDS = Object.fromEntries([
  ...Object.entries(KEYS).map(([command, key]) => [key.toUpperCase(), command]),
  ["U", "undo"],
  [" ", "draw"],
]);

/**
 * What a key press asks for: a pile key's index, a command, or nothing. Piles go by the key's position,
 * so the row works on any layout, and by its character on the keypad.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "repeat">} event
 * @returns {number | Command | undefined}
 */
export function intentOf({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
  const name = shortcutKey({ key, code, shiftKey }).toUpperCase();
  if (repeat || altKey) return undefined;
  if (ctrlKey || metaKey) return name === KEYS.undo && !shiftKey ? "undo" : undefined;
  const command = COMMANDS[shiftKey ? `SHIFT+${name}` : name] ?? COMMANDS[name];
  const pile = code.startsWith("Numpad") ? PILE_KEYS.indexOf(key) : PILE_CODES.indexOf(code);
  return command ?? (pile < 0 ? undefined : pile);
}

/** @param {Command} command */
export const keyLabel = (command) => KEYS[command].replace("Shift+", "⇧").replace("Escape", "Esc");
