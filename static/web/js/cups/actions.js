/** @import { CupFeed } from "./feed.js" */
/** @import { Action } from "./progress.js" */
import { navigate } from "../app/router.js";
import { challenge } from "../friends/duel.js";
import { actionButton } from "../ui/action.js";
import { h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { playRound } from "./attempt.js";
import { callOffDuel, enterCup, withdraw } from "./entry.js";
import { actionsFor, adviceFor, isGathering } from "./progress.js";

/**
 * What the viewer can do next, and a sentence on where they stand.
 * @param {CupFeed} feed
 * @param {() => Promise<boolean>} enter Enters the viewer, unless they are in already. False if they backed out.
 */
export function createActions(feed, enter) {
  const buttons = h("div", { class: "cup-actions" });
  const advice = h("p", { class: "cup-advice" });
  const element = h("div", { class: "cup-next", tabindex: -1 }, buttons, advice);

  /** @type {Record<string, (action: Action) => Promise<unknown>>} */
  const handlers = {
    async enter() {
      const entered = await enter();
      if (entered && element.isConnected && isGathering(feed.cup, feed.now()))
        navigate(`/r/${feed.cup.roomCode}`);
    },
    play: ({ round = 1 }) => playRound(element, feed, feed.cup.rounds[round - 1], enter),
    team: () => enterCup(feed),
    withdraw: () => withdraw(feed),
    callOff: () => callOffDuel(feed),
    rematch() {
      const [rival] = feed.view.standings.filter(({ player }) => player.id !== feed.me);
      const [{ game, difficulty }] = feed.cup.rounds;
      return challenge(rival.player, { game, difficulty });
    },
  };

  /** @param {Action} action */
  function draw(action) {
    const { key, label, look, href } = action;
    if (href) return h("a", { class: `button ${look}`, href }, label);
    return actionButton(look, label, () => handlers[key](action), label);
  }

  function update() {
    syncList(buttons, actionsFor(feed.cup, feed.you), draw);
    setText(advice, adviceFor(feed.cup, feed.you));
  }

  return { element, update };
}
