/** @import { InboxEntry } from "./types.js" */
import { announce } from "../ui/announce.js";

/** @type {Set<string>} */
const announced = new Set();
let usualTitle = "";
let alertTitle = "";

/**
 * Tells a screen reader of an entry, once, and puts it in the title of a tab that is out of sight.
 * @param {InboxEntry} entry
 */
export function callAttention({ key, kind, from }) {
  if (announced.has(key)) return;
  announced.add(key);
  const text = `${from.name} ${kind === "request" ? "wants to be your friend" : "invites you to race"}`;
  announce(text);
  if (!document.hidden) return;
  if (document.title !== alertTitle) usualTitle = document.title;
  document.title = text;
  alertTitle = document.title;
  document.addEventListener("visibilitychange", restoreTitle, { once: true });
}

function restoreTitle() {
  if (document.title === alertTitle) document.title = usualTitle;
}
