/** @import { Setting } from "../cards/layout.js" */
/** @import { RoomSession } from "../net/session.js" */
/** @import { Race } from "../net/types.js" */
/** @import { Placing } from "../watch/standings.js" */
/** @import { Run } from "./run.js" */
import { hasMissed } from "../app/leaving.js";
import { createCard } from "../cards/card.js";
import { animate } from "../cards/motion.js";
import { cardsOf } from "../cards/position.js";
import { formatTime, ordinal, plural } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createGallery } from "../watch/gallery.js";
import { playSound } from "./sounds.js";

const FLIGHT_MS = 1500;

/**
 * What a racer sees once their own run is over: how it went, and the rest of the race.
 * @param {RoomSession} session
 * @param {Run} run
 * @param {Omit<Setting, "rules">} setting
 */
export function createFinish(session, run, setting) {
  const headline = h("h2", { tabindex: -1 });
  const detail = h("p", { class: "soft" });
  const onclick = () => session.send({ type: "skip" });
  const skip = h(
    "button",
    { type: "button", class: "button primary large", onclick },
    icon("skip"),
    "Skip to results",
  );
  const gallery = createGallery({ ...setting, rules: run.rules });
  gallery.reserve(run.opening);
  const element = h(
    "div",
    { class: "outcome" },
    h("div", { class: "outcome-head" }, icon("trophy"), h("div", null, headline, detail), skip),
    gallery.element,
  );

  return {
    element,

    /**
     * @param {Placing} mine
     * @param {Placing[]} placings
     * @param {boolean} rated
     */
    render(mine, placings, rated) {
      const rivals = placings.filter((placing) => placing !== mine && !placing.ghost);
      const racing = session.result ? [] : rivals.filter(({ state }) => state === "racing");
      const barred = rated && run.state !== "cleared";
      const watching = !barred && rivals.length > 0;

      element.classList.toggle("cleared", run.state === "cleared");
      element.classList.toggle("barred", barred);
      setText(headline, hasMissed(session) ? "You missed this race" : headlineOf(mine, rivals.length));
      setText(
        detail,
        detailOf(mine, racing, barred) || closingWords(mine, rivals.length, session.room?.race?.ghost),
      );
      skip.hidden = racing.length === 0 || racing.some(({ bot }) => !bot) || run.waiting > 0;
      gallery.element.hidden = !watching;
      if (watching) gallery.update(rivals, session.boards, session.now());
    },

    /** Marks the moment itself, which a reload does not repeat. */
    arrive() {
      headline.focus();
      if (run.state !== "cleared") return;
      playSound("clear");
      // Rivals' cards wait for mine to land, or they would look like the deal coming back.
      animate(gallery.element, { opacity: [0, 1] }, 500, { delay: FLIGHT_MS, fill: "backwards" });
      element.prepend(fountain(cardsOf(run.opening)));
    },

    destroy: gallery.destroy,
  };
}

/**
 * @param {Placing} mine
 * @param {number} rivals
 */
function headlineOf({ state, place, timeMs }, rivals) {
  if (state !== "cleared") return "You resigned";
  if (timeMs === null) return "Cleared";
  const lead = rivals === 0 ? "Cleared" : place === 1 ? "You won" : ordinal(place);
  return `${lead} in ${formatTime(timeMs)}`;
}

/**
 * @param {Placing} mine
 * @param {Placing[]} racing
 * @param {boolean} barred from seeing cards
 */
function detailOf({ state, timeMs }, racing, barred) {
  if (state === "cleared" && timeMs === null) return "Waiting for the server to confirm your time.";
  if (racing.length === 0) return "";
  const who = racing.every(({ bot }) => bot) ? plural(racing.length, "bot") : plural(racing.length, "rival");
  return `${who} still racing.${barred ? " In a rated race, only those who have cleared see the cards." : ""}`;
}

/**
 * @param {Placing} mine
 * @param {number} rivals
 * @param {Race["ghost"]} [ghost]
 */
function closingWords({ timeMs }, rivals, ghost) {
  if (rivals > 0) return "The race is over.";
  if (timeMs === null) return "This deal is over.";
  if (!ghost) return "Every card is gone.";
  if (ghost.timeMs === null) return "The ghost never finished.";
  if (ghost.timeMs === timeMs) return "Level with the ghost.";
  const gap = (Math.abs(ghost.timeMs - timeMs) / 1000).toFixed(2);
  return `${gap} s ${timeMs < ghost.timeMs ? "ahead of" : "behind"} the ghost.`;
}

/**
 * Throws the deck into the air from the foot of the table.
 * @param {string[]} cards
 */
function fountain(cards) {
  const element = h("div", { class: "fountain" }, cards.map(createCard));
  const flights = [...element.children].map((card, i) => {
    const across = (Math.random() - 0.5) * innerWidth * 1.7;
    const top = `0 ${-innerHeight * (0.45 + Math.random() * 0.45)}px`;
    const timing = { delay: i * 12, easing: "linear" };
    const spun = `translateX(${across}px) rotate(${(across / innerWidth) * 900}deg)`;
    animate(card, { transform: ["translateX(0) rotate(0deg)", spun] }, FLIGHT_MS, timing);
    const arc = {
      translate: ["0 0", top, "0 0"],
      easing: ["cubic-bezier(0.33,0.66,0.66,1)", "cubic-bezier(0.33,0,0.66,0.33)"],
    };
    return animate(card, arc, FLIGHT_MS, timing).finished;
  });
  Promise.allSettled(flights).then(() => element.remove());
  return element;
}
