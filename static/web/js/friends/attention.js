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
export function callAttention(entry) {
  if (announced.has(entry.key)) return;
  announced.add(entry.key);
  const text = sentenceOf(entry);
  announce(text);
  if (!document.hidden) return;
  if (document.title !== alertTitle) usualTitle = document.title;
  document.title = text;
  alertTitle = document.title;
  document.addEventListener("visibilitychange", restoreTitle, { once: true });
}

/** @param {InboxEntry} entry */
function sentenceOf(entry) {
  if (entry.kind === "cup") return entry.text;
  return `${entry.from.name} ${entry.kind === "request" ? "wants to be your friend" : "invites you to race"}`;
}

function restoreTitle() {
  if (document.title === alertTitle) document.title = usualTitle;
}
