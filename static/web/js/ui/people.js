/** @import { Person } from "../net/types.js" */
import { lookOf } from "../text/look-alike.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

const COLOURS = 8;

/** What `displayName` adds to tell namesakes apart. */
export const TAG = / #[\dA-Z]{3}$/;

/** @type {Map<string, string>} A track compares every name with every other, many times a second. */
const looks = new Map();
const MOST_LOOKS = 2000;

/**
 * Which racer colour is a player's. Put it in `data-racer` and the element has `var(--racer)`.
 *
 * Alone, it follows from the id. Given the company, in order of arrival, a player whose colour an earlier one holds
 * takes the next free one, so that up to eight people all differ.
 * @param {string} playerId
 * @param {readonly { playerId: string }[]} [company]
 */
export function racerColour(playerId, company = []) {
  const taken = new Set();
  for (const other of company.slice(0, COLOURS)) {
    let colour = hash(other.playerId) % COLOURS;
    while (taken.has(colour)) colour = (colour + 1) % COLOURS;
    if (other.playerId === playerId) return colour;
    taken.add(colour);
  }
  return hash(playerId) % COLOURS;
}

/**
 * A player's name, with a tag from their id when someone in the company has one that looks the same.
 * @param {Person} person
 * @param {readonly Person[]} [company]
 */
export function displayName({ playerId, name }, company = []) {
  const look = cachedLook(name);
  const shared = company.some((other) => other.playerId !== playerId && cachedLook(other.name) === look);
  return shared ? `${name} #${hash(playerId).toString(36).slice(-3).toUpperCase()}` : name;
}

/**
 * A person under their name in `names`, if they have one there.
 * @template {{ playerId: string, name: string }} P
 * @param {P} person
 * @param {Map<string, string>} names By id.
 * @returns {P}
 */
export function renamed(person, names) {
  return { ...person, name: names.get(person.playerId) ?? person.name };
}

/**
 * A tag that is typed as part of a name does not count, so that copying someone's earns a second one.
 * @param {string} name
 */
function cachedLook(name) {
  if (looks.size >= MOST_LOOKS) looks.clear();
  if (!looks.has(name)) looks.set(name, lookOf(name).replace(/(#\w{3})+$/, ""));
  return looks.get(name);
}

/**
 * A decorative chip in the player's colour, as wide as `--avatar-size`.
 * @param {Person & { ghost?: unknown }} person
 * @param {readonly { playerId: string }[]} [company]
 */
export function avatar({ playerId, name, bot, ghost }, company) {
  const initial = ([...name][0] ?? "").toUpperCase();
  return h(
    "span",
    {
      class: "avatar",
      "data-racer": racerColour(playerId, company),
      "data-initial": initial,
      "aria-hidden": true,
    },
    ghost ? icon("ghost") : bot && icon("bot"),
  );
}

/** @param {string | null} [level] */
export function botBadge(level) {
  return h("span", { class: "badge" }, level ? `Bot · ${level}` : "Bot");
}

/**
 * FNV-1a.
 * @param {string} text
 */
function hash(text) {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return sum >>> 0;
}
