/** @import { RoomSession } from "../net/session.js" */
/** @import { Race } from "../net/types.js" */
/** @import { Placing } from "../watch/standings.js" */
/** @import { SceneView } from "./types.js" */

import { loadSetting } from "../cards/layout.js";
import { fill, h, setText } from "../ui/dom.js";
import { createCountdown } from "../watch/countdown.js";
import { createGallery } from "../watch/gallery.js";
import { describeStarts } from "../watch/later-starts.js";
import { followField } from "./field.js";
import { fit } from "./fit.js";
import { createLanes } from "./lanes.js";
import { racingFirst } from "./listings.js";
import { newsOf } from "./words.js";

/** Up to this many racers have their boards in a row under the track. A larger field has some beside it. */
const FEW = 4;
/** A board stays up for this long, though its racer is passed. */
const FEATURED_MS = 10_000;

/** @param {number} racers */
const boardsFor = (racers) => (racers <= FEW ? racers : fit(racers).columns <= 2 ? 2 : 0);

/**
 * The countdown and the race: everyone's lane, and the boards of the leaders who are still racing.
 * @param {RoomSession} session
 * @param {Race} race
 * @param {HTMLElement} corner Takes the news and the clock.
 * @param {{ cards: boolean }} options
 * @returns {SceneView}
 */
export function createRace(session, race, corner, options) {
  const field = followField(session, race);
  const countdown = createCountdown(race.game, describeStarts(race, null));
  const lanes = createLanes(race.game);
  const news = h("p", { class: "wall-news" });
  const boards = h("div", { class: "wall-boards", hidden: true });
  const element = h(
    "div",
    { class: race.racers.length <= FEW ? "wall-race few" : "wall-race" },
    countdown.element,
    lanes.element,
    boards,
  );
  fill(corner, news, field.clock);

  const most = race.rated ? 0 : boardsFor(race.racers.length);
  /** @type {ReturnType<typeof createGallery> | undefined} */
  let gallery;
  let shown = true;
  /** @type {string[]} */
  let featured = [];
  let chosenAt = 0;
  // The track needs nothing fetched, so a failure here costs only the boards.
  loadSetting(race.game).then(
    (setting) => {
      if (!shown) return;
      gallery = createGallery(setting);
      boards.append(gallery.element);
    },
    () => {},
  );

  /**
   * @param {Placing[]} placings
   * @param {number} now
   */
  function feature(placings, now) {
    const racing = placings.filter(({ state }) => state === "racing");
    const kept = racing.filter(({ playerId }) => featured.includes(playerId));
    if (racing.length > 0 && (kept.length < Math.min(most, racing.length) || now - chosenAt > FEATURED_MS)) {
      featured = racing.slice(0, most).map(({ playerId }) => playerId);
      chosenAt = now;
    }
    const choice = racing.length > 0 ? racing : placings;
    return choice.filter(({ playerId }) => featured.includes(playerId));
  }

  function tick() {
    const now = session.now();
    const placings = field.tick(now);
    const started = now >= race.startsAt;
    countdown.element.hidden = started;
    lanes.element.hidden = !started;
    if (!started) countdown.update(race.startsAt - now);
    setText(news, newsOf(placings));
    lanes.update(racingFirst(placings), now);

    const chosen = feature(placings, now);
    boards.hidden = !options.cards || !gallery || chosen.length === 0 || session.boards.size === 0;
    if (!boards.hidden) gallery?.update(chosen, session.boards, now);
  }

  return {
    element,
    update: field.update,
    tick,
    destroy() {
      shown = false;
      gallery?.destroy();
      fill(corner);
    },
  };
}
