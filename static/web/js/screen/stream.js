/** @import { Feed } from "./feed.js" */
/** @import { SceneView } from "./types.js" */

import { setTitle } from "../app/router.js";
import { fill, h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { followField } from "./field.js";
import { createLanes } from "./lanes.js";
import { racingFirst, tableListing } from "./listings.js";
import { listingTables } from "./lists.js";
import { newsOf, stageOf, titleOf } from "./words.js";

const LANES = 10;

/**
 * The track alone, on nothing, to lay over a video. It keeps the last race until the next. An any-time cup has no
 * track, so it shows the top of its table.
 * @param {Feed} feed
 * @returns {SceneView}
 */
export function createStream(feed) {
  const title = h("h1", { class: "clip" });
  const stage = h("p", { class: "clip" });
  const corner = h("div", { class: "wall-corner" });
  const slot = h("div");
  const element = h(
    "div",
    { class: "wall stream on-felt" },
    h("header", null, h("div", { class: "wall-title" }, title, stage), corner),
    slot,
  );
  /** @type {{ raceId: string, field: ReturnType<typeof followField>, lanes: ReturnType<typeof createLanes> } | undefined} */
  let current;

  function update() {
    const { subject, session } = feed;
    const race = subject.room?.race;
    setText(title, titleOf(subject));
    setTitle(titleOf(subject));
    if (session && race && race.id !== current?.raceId) {
      current = { raceId: race.id, field: followField(session, race), lanes: createLanes(race.game) };
      fill(corner, current.field.clock);
      fill(slot, current.lanes.element);
    }
    if (!session) {
      const table = tableListing(subject);
      const top = { ...table, key: "table", columns: [], lines: table.lines.slice(0, LANES), more: 0 };
      syncList(slot, [top], () => listingTables(top, []));
    }
    current?.field.update();
    tick();
  }

  function tick() {
    const now = feed.now();
    const placings = current?.field.tick(now) ?? [];
    setText(stage, newsOf(placings) || stageOf(feed.subject, current ? "race" : "lobby"));
    current?.lanes.update(racingFirst(placings).slice(0, LANES), now);
  }

  return { element, update, tick, destroy() {} };
}
