/** @import { CupFeed } from "./feed.js" */
/** @import { Cup, Round, You } from "./types.js" */
import { outcome } from "../results/verdict.js";
import { findGame } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { syncList } from "../ui/list.js";
import { playRound } from "./attempt.js";
import { offerOf, roundToPlay } from "./progress.js";

/**
 * How a round stands, and where pressing it leads.
 * @param {Cup} cup
 * @param {You} you
 * @param {Round} round
 * @returns {{ status: string, tone?: "now" | "done" | "off", href?: string, playable?: boolean }}
 */
function roundStatus(cup, you, round) {
  const offer = offerOf(cup, you, round);
  const attempt = you.attempts[round.number - 1];
  const run = you.standing?.rounds[round.number - 1];
  if (round.void) return { status: "Void", tone: "off" };
  if (offer === "play") return { status: "Play", tone: "now", playable: true };
  if (offer === "resume") return { status: "Resume", tone: "now", href: `/r/${attempt?.roomCode}` };
  if (offer === "played") {
    const href = `/races/${(run ?? attempt)?.raceId}`;
    return { status: run ? outcome(run, round.game) : "Played", tone: "done", href };
  }
  if (round.state === "skipped") return { status: "Not raced", tone: "off" };
  if (cup.pace === "anytime" || round.state === "scheduled") return { status: "" };
  if (round.state === "running") return { status: "Racing", tone: "now" };
  return { status: "Replay", tone: "done", href: `/races/${round.raceId}` };
}

/**
 * The rounds in a row, which scrolls on a phone.
 * @param {CupFeed} feed
 * @param {() => Promise<boolean>} enter
 */
export function createRounds(feed, enter) {
  const element = h("ol", { class: "cup-rounds slides", "aria-label": "Rounds", tabindex: 0 });
  let current = 1;

  function update() {
    const { cup, you } = feed;
    element.hidden = cup.duel;
    const items = cup.rounds.map((round) => {
      const { number, game, difficulty } = round;
      return { key: String(number), number, game, difficulty, ...roundStatus(cup, you, round) };
    });
    syncList(element, items, ({ number, game, difficulty, status, tone, href, playable }) => {
      const parts = [
        emblem(game),
        h("small", null, h("span", null, `Round ${number}`), " ", h("em", null, status)),
        " ",
        h("b", null, findGame(game).name),
        " ",
        h("small", null, capitalise(difficulty)),
      ];
      const play = () => playRound(element, feed, feed.cup.rounds[number - 1], enter);
      const tile = playable
        ? h("button", { type: "button", onclick: play })
        : h(href ? "a" : "div", { href });
      tile.append(...parts);
      return h("li", { "data-tone": tone }, tile);
    });
    const running = cup.rounds.find(({ state }) => state === "running" && cup.pace === "live");
    reveal((running ?? roundToPlay(cup, you))?.number ?? cup.nextRound ?? current);
  }

  /** @param {number} number */
  function reveal(number) {
    if (number === current) return;
    current = number;
    requestAnimationFrame(() => {
      const [first, wanted] = [0, number - 1].map((i) => element.children[i].getBoundingClientRect().left);
      element.scrollLeft = wanted - first;
    });
  }

  return { element, update };
}
