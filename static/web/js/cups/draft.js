// A cup as its form holds it, and the settings that the form sends.
/** @import { Cup } from "./types.js" */

export const MOST_ROUNDS = 20;
const HOUR_MS = 3_600_000;

/** @typedef {ReturnType<typeof newDraft>} Draft */

/**
 * A moment as a datetime-local field holds it.
 * @param {Date} date
 */
function localValue(date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * @param {string} game
 * @param {Date} now
 */
export function newDraft(game, now) {
  /** @type {(days: number) => string} */
  const evening = (days) => localValue(new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, 19));
  return {
    title: "",
    description: "",
    pace: "live",
    /** Whether it starts at `start`, rather than at the host's word or at once. */
    scheduled: false,
    start: evening(now.getHours() < 18 ? 0 : 1),
    /** How long an any-time cup is open. With 0 it closes at `end`. */
    openHours: 7 * 24,
    end: evening(7),
    roundCount: 3,
    /** There may be more than `roundCount`, so that lowering it by mistake loses nothing. */
    rounds: ["easy", "medium", "hard"].map((difficulty) => ({ game, difficulty })),
    knockout: false,
    teamCount: 0,
    teamNames: /** @type {string[]} */ ([]),
    balanceTeams: true,
    repeat: "",
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    public: false,
    timeLimitS: 300,
    breakS: 20,
    finishWindowS: 60,
    hostStarts: false,
    rated: false,
    seats: 100,
  };
}

/**
 * @param {Cup} cup
 * @param {Date} now
 * @returns {Draft}
 */
export function draftOf(cup, now) {
  const usual = newDraft(cup.rounds[0].game, now);
  const { title, pace, startsAt, endsAt, timeLimitS, hostStarts, rated } = cup;
  return {
    ...usual,
    ...{ title, pace, timeLimitS, hostStarts, rated, public: cup.public },
    description: cup.description ?? "",
    scheduled: startsAt !== null,
    start: startsAt ? localValue(new Date(startsAt)) : usual.start,
    openHours: 0,
    end: endsAt ? localValue(new Date(endsAt)) : usual.end,
    roundCount: cup.rounds.length,
    rounds: cup.rounds.map(({ game, difficulty }) => ({ game, difficulty })),
    knockout: cup.format === "knockout",
    teamCount: cup.teams.length,
    teamNames: cup.teams,
    balanceTeams: cup.teams.length === 0 || cup.balanceTeams,
    repeat: cup.repeat ?? "",
    timeZone: cup.timeZone ?? usual.timeZone,
    breakS: cup.breakS || usual.breakS,
    finishWindowS: cup.finishWindowS ?? usual.finishWindowS,
    seats: cup.seats || usual.seats,
  };
}

/**
 * The rounds that count. One that has not been set yet is like the last that has.
 * @param {Draft} draft
 */
export function roundsOf({ rounds, roundCount }) {
  return Array.from({ length: roundCount }, (_, i) => ({ ...(rounds[i] ?? rounds[rounds.length - 1]) }));
}

/** @param {Draft} draft */
export const isKnockout = ({ pace, knockout }) => pace === "live" && knockout;

/**
 * A live cup that repeats needs a time to repeat at.
 * @param {Draft} draft
 */
export const isScheduled = ({ pace, scheduled, repeat }) => scheduled || (pace === "live" && repeat !== "");

/**
 * A chosen time that does not exist here because the clocks go forward. A Date would move it without a word.
 * @param {Draft} draft
 */
export function skippedTime(draft) {
  const chosen = [
    isScheduled(draft) && draft.start,
    draft.pace !== "live" && draft.openHours === 0 && draft.end,
  ];
  return chosen.filter((time) => time !== false).find((time) => localValue(new Date(time)) > time);
}

/**
 * The most hours for which a cup can be open, since one that repeats closes by the start of the next.
 * @param {Draft} draft
 */
export const mostHours = ({ repeat }) => ({ daily: 24, weekly: 7 * 24 })[repeat] ?? Number.POSITIVE_INFINITY;

/**
 * @param {Draft} draft
 * @param {number} startsAt
 * @returns {number | null} Null is the start of the next, which the server finds across a change of clocks.
 */
function endOf(draft, startsAt) {
  if (draft.openHours === 0) return new Date(draft.end).getTime();
  return draft.openHours < mostHours(draft) ? startsAt + draft.openHours * HOUR_MS : null;
}

/**
 * The body of a request. What does not apply to the chosen pace or format stays in the draft and is left out.
 * @param {Draft} draft
 * @param {string} usualTitle Stands in for an empty one.
 * @param {number} now
 * @returns {Record<string, unknown>}
 */
export function settingsOf(draft, usualTitle, now) {
  const { pace, description, repeat, timeZone, timeLimitS, breakS, hostStarts, rated, seats } = draft;
  const startsAt = isScheduled(draft) ? new Date(draft.start).getTime() : null;
  const teamCount = isKnockout(draft) ? 0 : draft.teamCount;
  const finishWindowS = Math.min(draft.finishWindowS, timeLimitS);
  return {
    title: draft.title.trim() || usualTitle,
    ...{ description, pace, startsAt, repeat, timeLimitS, public: draft.public },
    rounds: roundsOf(draft),
    format: isKnockout(draft) ? "knockout" : "points",
    teams: Array.from({ length: teamCount }, (_, i) => draft.teamNames[i]?.trim() || `Team ${i + 1}`),
    ...(teamCount > 0 && { balanceTeams: draft.balanceTeams }),
    ...(repeat && { timeZone }),
    ...(pace === "live"
      ? { breakS, hostStarts, rated, seats, finishWindowS }
      : { endsAt: endOf(draft, startsAt ?? now) }),
  };
}

/**
 * The settings that differ. An edit sends only these, since a field rounds a time to the minute and a new start
 * alerts every entrant.
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} after
 */
export function changesOf(before, after) {
  const differs = (/** @type {string} */ name) =>
    JSON.stringify(after[name]) !== JSON.stringify(before[name]);
  // The server infers `balanceTeams` from `teams` unless it is named.
  const names = Object.keys(after).filter(
    (name) => differs(name) || (name === "balanceTeams" && differs("teams")),
  );
  return Object.fromEntries(names.map((name) => [name, after[name]]));
}
