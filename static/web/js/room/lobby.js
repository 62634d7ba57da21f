/** @import { View, Visit } from "../net/types.js" */
import { fill, h } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { createActions } from "./actions.js";
import { loadExtras } from "./load-extras.js";
import { createNextRace } from "./next-race.js";
import { createSeats } from "./seats.js";
import { wasCalledOff } from "./stage.js";

/**
 * The room before a race, with the last result for someone who was not in it.
 * @param {Visit} visit
 * @param {View} [actions]
 * @returns {View}
 */
export function createLobby(visit, actions = createActions(visit, "Ready")) {
  const { session } = visit;
  const parts = [createNextRace(visit), createSeats(visit), actions];
  const last = h("div", { class: "last-race" });

  // Most lobbies have no last race, so its standings are fetched on need. The lobby works without them.
  async function drawLast() {
    const extras = session.result && (await loadExtras().catch(() => null));
    const result = session.result && extras?.withCurrentNames(session.result, session.room);
    if (!extras || !result || wasCalledOff(session.room, result)) return fill(last);
    syncList(last, [{ key: "last", result }], () => extras.standingsPanel(session, result, "Last race"));
  }

  const stops = [session.on("result", drawLast), session.on("room", drawLast)];
  drawLast();

  const felt = h(
    "section",
    { class: "lobby felt on-felt" },
    parts.map(({ element }) => element),
  );
  return {
    element: h("div", { class: "stack" }, felt, last),
    destroy() {
      for (const stop of stops) stop();
      for (const part of parts) part.destroy();
    },
  };
}
