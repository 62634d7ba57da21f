/** @import { RoomSession } from "../net/session.js" */
/** @import { Race, View } from "../net/types.js" */
/** @import { Placing } from "./standings.js" */

import { loadSetting } from "../cards/layout.js";
import { formatTime } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { iconButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createCountdown } from "./countdown.js";
import { entrantsOf } from "./field.js";
import { createGallery } from "./gallery.js";
import { describeStarts, startOf } from "./later-starts.js";
import { createRaceClock } from "./race-clock.js";
import { createRaceTitle } from "./race-title.js";
import { rank } from "./standings.js";
import { createTrack } from "./track.js";
import { stayAwake } from "./wake-lock.js";

/** The server gathers progress for about as long, so drawing on a timer costs nothing in freshness. */
const DRAW_EVERY_MS = 125;

/**
 * The view of the session's current race for someone who is not in it.
 * @param {RoomSession} session
 * @returns {Promise<View>}
 */
export async function createWatch(session) {
  if (!session.room?.race) throw new Error("there is no race to watch");
  let race = session.room.race;
  const setting = await loadSetting(race.game);
  if (session.room.race?.id === race.id) race = session.room.race;
  let entrants = entrantsOf(session, race);
  /** @type {Placing[]} */
  let placings = [];

  const countdown = createCountdown(race.game, describeStarts(race, null), session.room.cup);
  const clock = createRaceClock(race);
  const track = createTrack(race.game, null);
  const gallery = createGallery(setting);
  const seat = h("span", { role: "status" });
  const note = h("p", { class: "watch-note" }, icon("eye"), seat);
  const title = createRaceTitle("h2", race, session.room);
  const fullScreen = iconButton("expand", "Full screen", () =>
    document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen(),
  );
  fullScreen.hidden = !document.fullscreenEnabled;
  const reason = h("span");
  const sealed = h("p", { class: "watch-sealed" }, icon("lock"), reason);
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: "watch on-felt" },
    h(
      "div",
      { class: "watch-bar" },
      title,
      clock.element,
      h("div", { class: "watch-tools" }, note, fullScreen),
    ),
    h("div", { class: "course" }, track.element),
    countdown.element,
    gallery.element,
    sealed,
  );

  function draw() {
    const now = session.now();
    const before = placings;
    placings = rank(entrants, (playerId) => session.progress.get(playerId), before);
    const [leader] = placings;
    if (leader && before[0] && leader.playerId !== before[0].playerId) track.flash(leader.playerId);
    if (leader?.timeMs && before[0]?.timeMs === null)
      announce(`${leader.name} won in ${formatTime(leader.timeMs)}.`);

    const started = now >= race.startsAt;
    countdown.element.hidden = started;
    const whyHidden = whyNoCards(
      race,
      now,
      placings.find(({ playerId }) => playerId === session.me),
    );
    gallery.element.hidden = !started || whyHidden !== "";
    sealed.hidden = !started || whyHidden === "";
    setText(reason, whyHidden);
    element.classList.toggle("cardless", !sealed.hidden);
    note.classList.toggle("seated-next", session.member?.waiting === true);
    setText(seat, describeSeat(session));

    if (!started) countdown.update(race.startsAt - now);
    if (!session.result) clock.update(placings, now);
    if (!gallery.element.hidden) gallery.update(placings, session.boards, now);
    track.update(placings, now);
  }

  const stopListening = session.on("room", ({ room }) => {
    if (room.race?.id !== race.id) return;
    race = room.race;
    entrants = entrantsOf(session, race);
    clock.endBy(race.endsAt);
  });
  const stopTiming = session.on(
    "progress",
    ({ raceId, endsAt }) => raceId === race.id && clock.endBy(endsAt),
  );
  const resizes = new ResizeObserver(() => {
    const above = `${Math.round(element.getBoundingClientRect().top + scrollY)}px`;
    // Resizing what is observed from inside its own callback is reported as an error.
    requestAnimationFrame(() => element.style.setProperty("--above", above));
  });
  resizes.observe(element);
  const ticker = setInterval(draw, DRAW_EVERY_MS);
  const life = new AbortController();
  stayAwake(life.signal);
  draw();

  return {
    element,
    destroy() {
      life.abort();
      clearInterval(ticker);
      stopListening();
      stopTiming();
      resizes.disconnect();
      gallery.destroy();
    },
  };
}

/**
 * @param {Race} race
 * @param {number} now
 * @param {Placing} [mine] the watcher's own run, if they are in the race
 */
function whyNoCards(race, now, mine) {
  if (race.racers.some(({ playerId }) => now < startOf(race, playerId)))
    return "The cards stay hidden until the last racer has started.";
  if (race.rated) return "This race is rated, so its cards stay hidden: a watcher could be helping a racer.";
  return mine?.state === "racing" ? "You are still in this race, so its cards stay hidden." : "";
}

/** @param {RoomSession} session */
function describeSeat({ status, member, room }) {
  if (status === "connecting" || status === "reconnecting") return "Reconnecting…";
  if (member?.barred) return member.barred === "knocked_out" ? "You are knocked out" : "You are disqualified";
  if (!room || !member?.waiting) return "You are watching";
  if (room.cup && room.cup.round === room.cup.rounds) return "This is the last round";
  // Bots give up their seats to people.
  const seated = room.members.filter(({ role, bot }) => role === "racer" && !bot).length;
  const queue = room.members.filter(({ waiting }) => waiting).indexOf(member);
  if (seated + queue >= room.seats) return "You are in line for the next free seat";
  return room.cup ? "You race from the next round" : "You have a seat in the next race";
}
