/** @import { RoomSession } from "../net/session.js" */
/** @import { Activity, Member, Room, Visit } from "../net/types.js" */
/** @import { Meeting } from "./meeting.js" */

import { isWarmUp, warmUpIn } from "../app/held-room.js";
import { live } from "../net/live.js";
import { enterRoom } from "../start/enter.js";
import { getPref } from "../state/prefs.js";
import { playSound } from "../table/sounds.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { displayName } from "../ui/people.js";
import { singleTap } from "../ui/single-tap.js";
import { tell } from "../ui/tell.js";
import { teachLearner } from "./learner.js";
import { meetingOf } from "./meeting.js";
import { strangersAmong } from "./seekers.js";

/** Where the note goes at the table, in the watch view, and between races. */
const HOSTS = [".table .course", ".watch-bar", ".lounge-centre"];

/** @typedef {{ who?: string, title: string, detail: string, actions: HTMLElement[] }} Note `who` begins the title. */

/**
 * The note that brings strangers together in a public room: who is waiting for whom, and what each can do about it.
 * @param {Visit} visit
 * @param {HTMLElement} page
 * @returns {() => void} To be called after each change of view, which takes the note off the page.
 */
export function keepCompany({ session, signal }, page) {
  if (isWarmUp(session.code)) return labelWarmUp(page);
  const element = h("div", { role: "group", "aria-label": "Next race" });
  /** What is drawn, so that a redraw does not take the focus or speak again. */
  let drawn = "";
  /** The race that I chose to finish first. The note is then a chip. */
  let finishing = "";
  /** @type {Activity["seekers"]} */
  let seekers = [];
  /** @type {(() => void) | undefined} */
  let stopLooking;

  function draw() {
    const { room, member, watching } = session;
    const meeting = room && !watching && !signal.aborted ? meetingOf(room, member) : null;
    lookElsewhere(meeting?.step === "alone");
    const note = room && meeting && noteOn(meeting, room);
    if (!room || !meeting || !note) {
      drawn = "";
      return element.remove();
    }
    const host = hostIn(page);
    if (element.parentElement !== host) host?.prepend(element);

    const folded = meeting.step === "switch" && finishing === room.race?.id;
    const key = `${meeting.step} ${folded} ${note.who} ${note.title}`;
    if (key === drawn) return;
    const called = !drawn && ["switch", "asked", "paired", "alone"].includes(meeting.step);
    const hadFocus = element.contains(document.activeElement);
    drawn = key;
    element.className = folded ? "company folded" : "company";
    if (folded) fill(element, chip(meeting.others.length));
    else fill(element, words(note), note.actions.length > 0 && h("div", { class: "row" }, note.actions));
    if (hadFocus) element.querySelector("button")?.focus();
    if (!folded) announce(`${note.who ?? ""} ${note.title}. ${note.detail}`);
    if (called) playSound("thaw");
  }

  /** @param {string} raceId Empty to unfold the note. */
  function finishFirst(raceId) {
    finishing = raceId;
    draw();
  }

  /** @param {number} count */
  function chip(count) {
    const unfold = singleTap(() => finishFirst(""));
    return button("small solid", unfold, icon("people"), `${count} waiting`);
  }

  /** @param {boolean} wanted */
  function lookElsewhere(wanted) {
    if (wanted) {
      stopLooking ??= live.subscribe(
        "activity",
        (/** @type {Activity & { type: "activity" }} */ activity) => {
          seekers = activity.seekers;
          draw();
        },
      );
      return;
    }
    stopLooking?.();
    stopLooking = undefined;
    seekers = [];
  }

  /** @type {(meeting: Meeting, room: Room) => Note | null} */
  function noteOn({ step, others }, room) {
    const who = nameAll(others, room);
    const [is, wants] = others.length === 1 ? ["is", "wants"] : ["are", "want"];
    const getReady = () => tell(session, { type: "ready", ready: true });
    switch (step) {
      case "switch":
        return {
          who,
          title: `${wants} to race you`,
          detail: "Switch, and this race will not count.",
          actions: [
            action("primary", "Switch now", () => tell(session, { type: "switch" })),
            action("", "Finish first", () => finishFirst(room.race?.id ?? "")),
          ],
        };
      case "switching":
        return { title: `Dealing for you and ${who}`, detail: "", actions: [] };
      case "queued":
        return {
          title: "You are in the next race",
          detail: queuedDetail(others, who),
          actions: [action("solid", "Warm up against bots", (pressed) => warmUp(pressed, session))],
        };
      case "missed":
        return {
          title: "This race began without you",
          detail: "Get ready, and you are in the next.",
          actions: [action("primary", "Count me in", getReady)],
        };
      case "asked":
        // The results have the clock and the buttons.
        return { who, title: `${wants} to race you`, detail: "", actions: [] };
      case "paired":
        return { who, title: "will race you next", detail: "", actions: [] };
      case "asking":
        return {
          who,
          title: `${is} just out of a race`,
          detail: "They have been told that you are here. Bots fill in if they stay away.",
          actions: [],
        };
      case "learner":
        return {
          who,
          title: `${is} learning the game`,
          detail: "The start waits a moment for them.",
          actions: [],
        };
      default:
        return elsewhere(room);
    }
  }

  /** @type {(room: Room) => Note | null} */
  function elsewhere({ code, game, autoStartAt }) {
    const apart = strangersAmong(seekers, code, [session.me, ...getPref("blockedPlayers")]);
    if (autoStartAt || !apart.some((seeker) => seeker.game === game)) return null;
    return {
      title: "Someone wants a race",
      detail: "They are in another room.",
      actions: [action("primary", "Join them", (pressed) => enterRoom(pressed, "/quick-match", { game }))],
    };
  }

  session.on("room", draw, signal);
  signal.addEventListener("abort", draw);
  teachLearner(session, signal);
  return draw;
}

/**
 * Says, for as long as it lasts, that this is not the race that the player came for.
 * @param {HTMLElement} page
 */
function labelWarmUp(page) {
  const text = "You will be called back for your race.";
  const label = h("p", { class: "warm-up" }, h("b", null, "Warm-up."), ` ${text}`);
  announce(`This is a warm-up. ${text}`);
  return () => hostIn(page)?.prepend(label);
}

/** @param {HTMLElement} page */
function hostIn(page) {
  return HOSTS.map((selector) => page.querySelector(selector)).find(Boolean);
}

/** @param {Note} note */
function words({ who, title, detail }) {
  const heading = h("b", null, who && [h("bdi", null, who), " "], title);
  return h("p", null, heading, detail && h("small", null, detail));
}

/**
 * @param {string} variants
 * @param {string} label
 * @param {(pressed: HTMLElement) => unknown} act
 */
function action(variants, label, act) {
  /** @type {HTMLElement} */
  const pressed = button(
    variants,
    singleTap(() => act(pressed)),
    label,
  );
  return pressed;
}

/**
 * @param {Member[]} racers
 * @param {string} who
 */
function queuedDetail(racers, who) {
  return racers.length === 1
    ? `${who} has been told, and can switch now or finish first.`
    : "It follows this one.";
}

/**
 * @param {Member[]} people
 * @param {Room} room
 */
function nameAll(people, room) {
  return people.length === 1 ? displayName(people[0], room.members) : `${people.length} people`;
}

/**
 * @param {HTMLElement} pressed
 * @param {RoomSession} session
 */
function warmUp(pressed, { code }) {
  return enterRoom(pressed, `/rooms/${code}/warm-up`, {}, undefined, warmUpIn);
}
