import { Recent } from "../web/js/state/recent.js";
import { Run } from "../web/js/table/run.js";

/** Reads piles written as "AS 7H | KD", each from its buried card to its exposed one. */
export const piles = (text) => text.split("|").map((pile) => pile.split(" ").filter(Boolean));

export const remove = (...cards) => ({ action: "remove", cards });

/** Taking 7H with 7S buries 7C under its only partner; taking it with 7D clears the deal. */
const OPENING = piles("7C 7D | 7H | 7S | AS | KD");
const SEVENS = ["7C", "7D", "7H", "7S"];
const MATCHES = [["AS", "KD"], ...SEVENS.flatMap((a, i) => SEVENS.slice(i + 1).map((b) => [a, b]))];

export const board = (fields) => ({
  raceId: "r1",
  seq: 0,
  epoch: 1,
  state: "racing",
  frozenUntil: null,
  opening: { piles: OPENING },
  line: [],
  hint: null,
  rescued: null,
  hintFreezeMs: 5000,
  rescueFreezeMs: 10_000,
  mechanics: { summary: "", matches: MATCHES, advice: {} },
  ...fields,
});

export function memoryStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
    items,
  };
}

/** A run on a clock that the test sets. `sent()` takes its new frames as "seq action @epoch". */
export function startRun(fields = {}, storage = memoryStorage()) {
  const frames = [];
  const clock = { now: 1000 };
  const first = board(fields);
  const saved = new Recent("moves", 2, () => storage).slot(first.raceId);
  const run = new Run(first, { send: (frame) => frames.push(frame), now: () => clock.now, saved });
  const sent = () => frames.splice(0).map(({ seq, action, epoch }) => `${seq} ${action} @${epoch}`);
  return { run, frames, sent, clock, storage };
}
