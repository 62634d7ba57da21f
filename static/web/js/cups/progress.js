// Where a cup stands for one viewer, and what they can do next.
/** @import { Cup, CupStanding, Round, You } from "./types.js" */
import { formatWhen } from "../text/dates.js";
import { formatCount, formatLimit, ordinal, plural } from "../text/format.js";
import { isOver } from "./summary.js";

/** Someone who enters earlier than this before the start is sent a reminder. */
const GATHERING_MS = 600_000;

/**
 * Whether any round has a result.
 * @param {Cup} cup
 */
export function hasResults({ rounds }) {
  return rounds.some(({ racerCount }) => racerCount > 0);
}

/**
 * Whether a player has begun a round, after which they can neither withdraw nor change teams.
 * @param {You} you
 */
export function hasRaced({ standing, attempts }) {
  return attempts.some(Boolean) || Boolean(standing?.rounds.some(Boolean));
}

/**
 * What an any-time round offers the viewer.
 * @param {Cup} cup
 * @param {You} you
 * @param {Round} round
 * @returns {"play" | "resume" | "played" | null}
 */
export function offerOf(cup, { standing, attempts }, round) {
  if (cup.pace !== "anytime") return null;
  const attempt = attempts[round.number - 1];
  if (attempt?.finished || standing?.rounds[round.number - 1]) return "played";
  if (cup.state !== "running" || round.void || standing?.disqualified) return null;
  if (attempt) return "resume";
  return standing || cup.entriesOpen ? "play" : null;
}

/**
 * Whether the viewer may see a round's replays. An any-time round is sealed until they finish it or the cup ends.
 * @param {Cup} cup
 * @param {You} you
 * @param {Round} round
 */
export function isUnsealed(cup, you, round) {
  return cup.pace === "live" || isOver(cup) || offerOf(cup, you, round) === "played";
}

/**
 * The any-time round to go on with: one whose clock is running, or else the first not yet played.
 * @param {Cup} cup
 * @param {You} you
 */
export function roundToPlay(cup, you) {
  const offering = (/** @type {string} */ offer) =>
    cup.rounds.find((round) => offerOf(cup, you, round) === offer);
  return offering("resume") ?? offering("play");
}

/**
 * What stands in for a duellist's result. Only the viewer's own attempt is known before it ends.
 * @param {Cup} cup
 * @param {You} you
 * @param {string} playerId
 */
export function awaitedRun({ state }, { standing, attempts }, playerId) {
  if (state !== "running") return "Did not run";
  if (playerId !== standing?.player.id) return "No result yet";
  return attempts[0] ? "Running now" : "Yet to run";
}

/** @typedef {{ key: string, label: string, look: string, href?: string, round?: number }} Action A button, or with `href` a link. */

const MAIN = "primary large";

/**
 * The buttons at the head of the page, the main one first.
 * @param {Cup} cup
 * @param {You} you
 * @returns {Action[]}
 */
export function actionsFor(cup, you) {
  const { standing } = you;
  const nextId = cup.series?.nextId;
  if (isOver(cup)) {
    if (nextId) return [{ key: "next", label: "Go to the next cup", look: MAIN, href: `/cups/${nextId}` }];
    return cup.duel && standing && cup.entrantCount === 2
      ? [{ key: "rematch", label: "Rematch", look: MAIN }]
      : [];
  }
  const actions = cup.pace === "live" ? liveActions(cup, you) : anyTimeActions(cup, you);
  if (!standing || standing.disqualified || hasRaced(you)) return actions;
  if (cup.duel) {
    const callOff = { key: "callOff", label: you.organiser ? "Call off" : "Decline", look: "quiet small" };
    return you.organiser && hasResults(cup) ? actions : [...actions, callOff];
  }
  if (choosesTeam(cup)) actions.push({ key: "team", label: "Change team", look: "quiet small" });
  return [...actions, { key: "withdraw", label: "Withdraw", look: "quiet small" }];
}

/**
 * @param {Cup} cup
 * @param {You} you
 * @returns {Action[]}
 */
function liveActions({ state, roomCode, entriesOpen }, { standing, organiser }) {
  if (standing && !standing.disqualified && !standing.outAfter)
    return [{ key: "room", label: "Go to the room", look: MAIN, href: `/r/${roomCode}` }];
  const watch = {
    key: "watch",
    label: organiser ? "Host without racing" : "Watch",
    look: "",
    href: `/watch/${roomCode}`,
  };
  if (standing || !entriesOpen) return [{ ...watch, look: MAIN }];
  if (state === "running") return [{ key: "enter", label: "Join now", look: MAIN }, watch];
  return [{ key: "enter", label: "Enter", look: MAIN }, ...(organiser ? [watch] : [])];
}

/**
 * @param {Cup} cup
 * @param {You} you
 * @returns {Action[]}
 */
function anyTimeActions(cup, you) {
  const round = roundToPlay(cup, you)?.number;
  const canEnter = !you.standing && cup.entriesOpen;
  if (!round) return canEnter ? [{ key: "enter", label: "Enter", look: MAIN }] : [];
  const begun = you.attempts[round - 1];
  const what = cup.duel ? "your run" : `round ${round}`;
  if (begun) return [{ key: "resume", label: `Resume ${what}`, look: MAIN, href: `/r/${begun.roomCode}` }];
  const play = { key: "play", label: `Play ${what}`, look: MAIN, round };
  return canEnter ? [play, { key: "enter", label: "Enter, and play later", look: "" }] : [play];
}

/**
 * Whether a live cup could start at any moment, so that whoever enters it belongs in its room.
 * @param {Cup} cup
 * @param {number} now
 */
export function isGathering({ pace, startsAt }, now) {
  return pace === "live" && (startsAt ?? now) - now <= GATHERING_MS;
}

/** @param {Cup} cup */
export function choosesTeam({ teams, balanceTeams }) {
  return teams.length > 0 && !balanceTeams;
}

/**
 * What a player is told before they spend an attempt.
 * @param {Cup} cup
 * @param {number} now
 */
export function attemptTerms({ timeLimitS, endsAt, duel }, now) {
  const leftS = Math.max(1, Math.floor(((endsAt ?? Number.POSITIVE_INFINITY) - now) / 1000));
  const limit =
    leftS < timeLimitS
      ? `The ${duel ? "duel" : "cup"} closes in ${formatLimit(leftS)}, so you have only that long.`
      : `You have ${formatLimit(timeLimitS)}.`;
  return `You get one attempt. The clock starts when the cards appear, and runs on if you leave. ${limit}`;
}

/**
 * @param {Cup} cup
 * @param {CupStanding} standing
 */
export function placing(cup, { place, points }) {
  return `${ordinal(place)} of ${formatCount(cup.entrantCount)}, with ${plural(points, "point")}`;
}

/**
 * A sentence for the viewer, under the cup's buttons.
 * @param {Cup} cup
 * @param {You} you
 */
export function adviceFor(cup, you) {
  const { standing } = you;
  if (cup.state === "cancelled") return "";
  if (standing?.disqualified) return "The organiser has disqualified you.";
  const raced = standing?.rounds.some(Boolean);
  if (cup.state === "finished")
    return standing && raced && !cup.duel ? `You came ${placing(cup, standing)}.` : "";
  if (!standing) return adviceForOutsider(cup);
  if (standing.outAfter) return `You were knocked out in round ${standing.outAfter}.`;
  if (cup.rounds.some((round) => offerOf(cup, you, round) === "resume"))
    return "Your attempt is under way, and its clock is running.";
  if (cup.duel)
    return raced ? "Your run is in. The result will come to your inbox." : "One deal, one attempt each.";
  const where = raced ? `You are ${placing(cup, standing)}.` : "You are entered.";
  if (cup.pace === "live") return `${where} You race only if you are in the room when a round starts.`;
  if (cup.state === "scheduled") return `${where} Your inbox will say when it opens.`;
  return `${where} ${roundToPlay(cup, you) ? "Each round is one attempt." : "You have played every round."}`;
}

/** @param {Cup} cup */
function adviceForOutsider(cup) {
  if (cup.duel) return "";
  if (!cup.entriesOpen) return cup.entrantCount >= cup.seats ? "This cup is full." : "Entries are closed.";
  if (cup.pace === "anytime")
    return `Play each round once, whenever you like before ${formatWhen(cup.endsAt ?? 0)}.`;
  return cup.state === "running" ? "It is not too late: you race from the next round." : "";
}
