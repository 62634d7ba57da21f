/** @import { View, Visit } from "../net/types.js" */
import { fill, h } from "../ui/dom.js";
import { createActions } from "./actions.js";
import { loadExtras } from "./load-extras.js";
import { createNextRace } from "./next-race.js";
import { createSeats } from "./seats.js";

/**
 * The room before a race, with the last result for someone who was not in it.
 * @param {Visit} visit
 * @returns {View}
 */
export function createLobby(visit) {
  const { session } = visit;
  const parts = [createNextRace(visit), createSeats(visit), createActions(visit, "Ready")];
  const last = h("div", { class: "last-race" });

  // Most lobbies have no last race, so its standings are fetched on need. The lobby works without them.
  async function drawLast() {
    const standings = session.result && (await loadExtras().catch(() => null));
    fill(last, session.result && standings?.standingsPanel(session, session.result, "Last race"));
  }

  const stop = session.on("result", drawLast);
  drawLast();

  const felt = h(
    "section",
    { class: "lobby felt on-felt" },
    parts.map(({ element }) => element),
  );
  return {
    element: h("div", { class: "stack" }, felt, last),
    destroy() {
      stop();
      for (const part of parts) part.destroy();
    },
  };
}
