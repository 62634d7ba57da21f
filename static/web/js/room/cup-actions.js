/** @import { CupFeed } from "../cups/feed.js" */
/** @import { CupStanding } from "../cups/types.js" */
/** @import { View, Visit } from "../net/types.js" */

import { choosesTeam, hasRaced } from "../cups/progress.js";
import { isOver } from "../cups/summary.js";
import { wantsSeat } from "../net/session.js";
import { formatCountdown } from "../text/countdown.js";
import { findGame } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { singleTap } from "../ui/single-tap.js";
import { tell } from "../ui/tell.js";
import { cupOutlook, nextRoundName, SOON_MS, startQuestion } from "./cup-outlook.js";
import { seatControls } from "./seat-link.js";

const TICK_MS = 200;

/**
 * When a cup's next round starts, and my part in it. Nobody is waited for, so there is no Ready.
 * @param {Visit} visit
 * @param {string} cupId
 * @param {boolean} namesGame Whether to say which game is next, which a lobby already does.
 * @returns {View & { setCup(feed: CupFeed): void }}
 */
export function createCupActions({ session }, cupId, namesGame) {
  const countdown = h("b", { class: "auto-start", role: "timer" });
  const status = h("span", { role: "status" });
  const next = h("small", { class: "up-next", hidden: !namesGame });
  const team = h("small", { class: "up-next", hidden: true });
  const start = button("large", singleTap(startRound));
  const { sit, stand, join } = seatControls(session);
  const page = h("a", { class: "button large", href: `/cups/${cupId}` }, icon("trophy"), "Cup page");
  let spokenFor = 0;
  /** Whether I am entered, or could be. The room does not say. */
  let mayEnter = true;
  /** @type {CupStanding[]} */
  let standings = [];

  async function startRound() {
    const { room } = session;
    if (!room?.cup) return;
    const question = startQuestion({ ...room, cup: room.cup }, standings, session.now());
    if (!question || (await confirmDialog(question))) tell(session, { type: "start" });
  }

  function draw() {
    const { room, member, watching } = session;
    if (!room?.cup) return;
    const { cup } = room;
    const over = isOver(cup);
    const mayRace = !over && !member?.barred && (mayEnter || Boolean(member && wantsSeat(member)));
    const hadFocus = [sit, stand].some((each) => each === document.activeElement);
    setText(status, cupOutlook({ ...room, cup }, member, mayEnter));
    status.classList.toggle("barred-note", !over && Boolean(member?.barred));
    setText(next, cup.nextRound === null ? "" : `Next: ${findGame(room.game).name}`);
    setText(start, cup.nextStartAt === null ? `Start ${nextRoundName(cup).toLowerCase()}` : "Start now");
    start.hidden = cup.nextRound === null || room.hostId !== member?.playerId;
    start.classList.toggle("primary", cup.nextStartAt === null);
    for (const seat of [sit, join])
      seat.classList.toggle("primary", start.hidden || cup.nextStartAt !== null);
    sit.hidden = !mayRace || watching || member?.role !== "watcher" || member.waiting;
    stand.hidden = !mayRace || watching || !(member?.role === "racer" || member?.waiting);
    join.hidden = !mayRace || (member !== null && (!watching || member.role === "racer"));
    page.hidden = mayRace;
    page.classList.toggle("primary", over);
    if (hadFocus) (sit.hidden ? stand : sit).focus();
    tick();
  }

  function tick() {
    const cup = session.room?.cup;
    if (!cup?.nextStartAt) return setText(countdown, "");
    const waitMs = Math.max(0, cup.nextStartAt - session.now());
    setText(countdown, `${nextRoundName(cup)} in ${formatCountdown(waitMs)}`);
    if (waitMs > SOON_MS || spokenFor === cup.nextStartAt) return;
    spokenFor = cup.nextStartAt;
    announce(`${nextRoundName(cup)} starts in ${Math.ceil(waitMs / 1000)} seconds`);
  }

  const stop = session.on("room", draw);
  const timer = setInterval(tick, TICK_MS);
  draw();
  return {
    element: h(
      "div",
      { class: "room-actions" },
      h("p", null, countdown, status, team, next),
      stand,
      h("div", { class: "row" }, start, sit, join, page),
    ),
    setCup({ cup, you, view }) {
      mayEnter = cup.entriesOpen || you.standing !== null;
      standings = view.standings;
      const teamName = cup.teams[you.standing?.team ?? -1];
      const change = choosesTeam(cup) && !hasRaced(you) ? ". Change it on the cup’s page." : "";
      team.hidden = !teamName;
      setText(team, `Your team: ${teamName}${change}`);
      draw();
    },
    destroy() {
      stop();
      clearInterval(timer);
    },
  };
}
