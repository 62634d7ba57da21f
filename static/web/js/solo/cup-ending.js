/** @import { CupFeed } from "../cups/feed.js" */
/** @import { Ending, Scene } from "./endings.js" */

import { playRound } from "../cups/attempt.js";
import { createCupPanel } from "../cups/panel.js";
import { roundToPlay } from "../cups/progress.js";
import { ordinal, plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";

/**
 * The end of an attempt at an any-time round: where it stands, and the way on to the next.
 * @param {Scene} scene
 * @returns {Ending}
 */
export function cupEnding({ session }) {
  const { id, round } = session.room?.cup ?? { id: "", round: 0 };
  const page = h("a", { class: "button large primary", href: `/cups/${id}` }, "Cup page");
  const news = h("p", { class: "badge brass solo-best", role: "status" });
  const onward = button("primary large", () => goOn());
  onward.hidden = true;
  let goOn = () => {};

  /** @param {CupFeed} feed */
  function draw(feed) {
    const { cup, you } = feed;
    setText(news, newsOf(feed, round));
    setText(page, cup.duel ? "Duel page" : "Cup page");
    const next = roundToPlay(cup, you);
    const offered = next && next.number !== round;
    onward.hidden = !offered;
    page.classList.toggle("primary", !offered);
    if (!offered) return;
    setText(onward, `${you.attempts[next.number - 1] ? "Resume" : "Play"} round ${next.number}`);
    goOn = () => playRound(onward, feed, next, async () => true);
  }

  const panel = createCupPanel(id, draw);
  return { actions: [onward, page], news, panel: panel.element, destroy: panel.destroy };
}

/**
 * @param {CupFeed} feed
 * @param {number} round
 */
function newsOf({ cup, you, me }, round) {
  const run = you.standing?.rounds[round - 1];
  if (!run) return "";
  if (cup.duel) {
    if (cup.state !== "finished") return "Your rival has yet to run";
    if (cup.winners.length !== 1) return "The duel is tied";
    return cup.winners[0].id === me ? "You win the duel" : `${cup.winners[0].name} wins the duel`;
  }
  const { racerCount } = cup.rounds[round - 1];
  if (racerCount === 1) return "You are the first to play this round";
  const soFar = cup.state === "finished" ? "" : " so far";
  return `${ordinal(run.place)} of ${racerCount}${soFar} · ${plural(run.points, "point")}`;
}
