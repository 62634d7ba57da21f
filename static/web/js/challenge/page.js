/** @import { Game, View } from "../net/types.js" */
/** @import { Challenge, ChallengeSheet } from "./types.js" */

import { createNameField } from "../account/name-field.js";
import { ensurePlayer, whoAmI } from "../app/identity.js";
import { dailyPath } from "../app/paths.js";
import { setTitle } from "../app/router.js";
import { api, codeOf, loadGames } from "../net/api.js";
import { followNames } from "../net/names.js";
import { missing, raceNotOver } from "../review/unavailable.js";
import { enterSolo } from "../start/enter.js";
import { formatWhen } from "../text/dates.js";
import { findGame } from "../text/describe.js";
import { capitalise, formatTime } from "../text/format.js";
import { amountOf, unitOf } from "../text/tally.js";
import { button } from "../ui/controls.js";
import { dealNote } from "../ui/deal-note.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createAttempts } from "./attempts.js";
import { caveatOf } from "./caveat.js";
import { sharePanel } from "./share.js";

const DECK = 52;

/**
 * @param {string} raceId
 * @param {string} playerId
 * @returns {Promise<View>}
 */
export async function createPage(raceId, playerId) {
  const path = `/races/${raceId}/challenges/${playerId}`;
  const [sheet, me] = await Promise.all([loadSheet(path), whoAmI(), loadGames()]);
  const { player } = me;
  if (sheet === "wrong_phase") return raceNotOver(raceId);
  if (typeof sheet === "string") return missing("challenge");

  const { challenge } = sheet;
  const { closedUntil } = challenge;
  let { name } = challenge.standing;
  const { timeMs, bestLeft, unranked } = challenge.standing;
  const game = findGame(challenge.game);
  const mine = player?.id === playerId;
  const [feat, mark] = featOf(game, timeMs, bestLeft);
  const caveat = caveatOf(challenge);
  const dare = mine
    ? "See who can beat that on the very same cards."
    : "Can you beat that on the very same cards?";
  const owner = h("bdi");
  function drawName() {
    setText(owner, name);
    setTitle(mine ? "Challenge a friend" : `Race ${name}’s ghost`);
  }
  drawName();

  // If this fails the link still works, with a ghost that keeps an even pace once its moves expire.
  const keep = () =>
    ensurePlayer()
      .then(() => api("POST", path))
      .catch(() => {});
  if (mine) keep();

  const sharing = sharePanel(challenge, {
    title: mine ? "Your challenge link" : "Pass it on",
    boast: () => `${mine ? "I" : name} ${feat} ${mark}${caveat && `, ${caveat}`}. Can you beat that?`,
    onShare: keep,
  });
  const attempts = createAttempts(sheet, path, player?.id ?? null);
  const nameField = createNameField(me);
  /** @type {HTMLElement} */
  const race = button(
    mine ? "large" : "primary large",
    () => enterSolo(race, { game: game.id, ghost: { raceId, playerId } }, nameField.save),
    icon("ghost"),
    mine ? "Race your ghost" : "Race the ghost",
  );
  const offers = mine
    ? [button("primary large", sharing.send, icon("share"), "Send to a friend"), race]
    : [race, nameField.element];
  const daily = h(
    "a",
    { class: "button primary large", href: dailyPath(game.id) },
    icon("calendar"),
    "Play the daily deal",
  );

  const hero = h(
    "section",
    { class: "gauntlet felt on-felt" },
    h(
      "div",
      { class: "gauntlet-deck", "aria-hidden": true },
      h("div", { class: "deck" }, icon(closedUntil ? "lock" : "ghost")),
    ),
    h(
      "p",
      { class: "gauntlet-kind" },
      ["Challenge", challenge.difficulty && `${capitalise(challenge.difficulty)} deal`]
        .filter(Boolean)
        .join(" · "),
    ),
    h("h1", null, h("span", null, mine ? "You" : owner, ` ${feat}`), " ", h("b", null, mark)),
    h(
      "p",
      { class: "gauntlet-dare" },
      caveat && h("b", { class: "gauntlet-caveat" }, `This run was ${caveat}.`),
      " ",
      unranked?.code === "removed" ? unranked.message : dare,
    ),
    !challenge.dealWinnable && dealNote("This deal", challenge.dealWinnable),
    h("div", { class: "row" }, closedUntil ? challenge.mode !== "cup" && daily : offers),
    h(
      "p",
      { class: "gauntlet-terms soft" },
      `${termsOf(challenge)} `,
      h("a", { href: `/how-to-play/${game.id}` }, "How to play"),
    ),
  );

  const tried = sheet.attempts.map((attempt) => ({ playerId: attempt.player.id, name: attempt.player.name }));
  const stop = followNames([challenge.standing, ...tried], (names) => {
    name = names.get(playerId) ?? name;
    drawName();
    attempts.rename(names);
  });
  return {
    element: h("div", { class: "page challenge" }, hero, attempts.element, sharing.element),
    destroy() {
      stop();
      attempts.destroy();
    },
  };
}

/** @param {Challenge} challenge */
function termsOf({ mode, closedUntil }) {
  if (!closedUntil)
    return "The ghost replays this run beside you. It is unranked, so try as often as you like.";
  return mode === "cup"
    ? "This deal is in a cup or a duel. You can race its ghost once you have played it there, or that is over."
    : `Others can still play this daily deal, so its ghost cannot be raced until ${formatWhen(closedUntil)}.`;
}

/**
 * What a run did, and the figure that says so.
 * @param {Game} game
 * @param {number | null} timeMs
 * @param {number} bestLeft
 */
function featOf({ id, name }, timeMs, bestLeft) {
  if (timeMs !== null) return [`cleared ${name} in`, formatTime(timeMs)];
  if (bestLeft === DECK) return [`left ${name} at`, `the first ${unitOf(id)}`];
  return [`got ${name} down to`, amountOf(id, bestLeft)];
}

/**
 * @param {string} path
 * @returns {Promise<ChallengeSheet | string>} the error's code, where that is an answer and not a failure
 */
function loadSheet(path) {
  return api("GET", path).catch((error) =>
    ["not_found", "wrong_phase"].includes(codeOf(error)) ? codeOf(error) : Promise.reject(error),
  );
}
