// A live cup's room between rounds: the lobby and the results of any room, with the cup's clock and table.

/** @import { CupFeed } from "../cups/feed.js" */
/** @import { View, Visit } from "../net/types.js" */

import { createCupPanel } from "../cups/panel.js";
import { createStage } from "../cups/stage.js";
import { isOver } from "../cups/summary.js";
import { h } from "../ui/dom.js";
import { createCupActions } from "./cup-actions.js";
import { createLobby } from "./lobby.js";
import { createResults } from "./results.js";

/**
 * @param {Visit} visit
 * @param {string} cupId
 * @param {"lobby" | "results"} stage
 * @returns {View}
 */
export function createCupStage(visit, cupId, stage) {
  const { session } = visit;
  const actions = createCupActions(visit, cupId, stage === "results");
  const view = (stage === "lobby" ? createLobby : createResults)(visit, actions);
  const finale = h(
    "section",
    { class: "felt on-felt cup-finale", "aria-label": "The cup’s result", hidden: true },
    h("p", null, "The cup’s result"),
  );
  /** @type {ReturnType<typeof createStage> | undefined} */
  let podium;

  /** @param {CupFeed} feed */
  function drawCup(feed) {
    actions.setCup(feed);
    finale.hidden = feed.cup.state !== "finished";
    if (finale.hidden) return;
    podium ??= createStage(feed);
    podium.update();
    if (!podium.element.isConnected) finale.append(podium.element);
  }

  function drawRoom() {
    const cup = session.room?.cup;
    view.element.classList.toggle("cup-over", Boolean(cup && isOver(cup)));
  }

  const panel = createCupPanel(cupId, drawCup);
  view.element.firstElementChild?.after(panel.element);
  view.element.prepend(finale);
  const stop = session.on("room", drawRoom);
  drawRoom();
  return {
    element: view.element,
    destroy() {
      stop();
      panel.destroy();
      view.destroy();
    },
  };
}
