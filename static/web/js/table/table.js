/** @import { Layout } from "../cards/layout.js" */
/** @import { RoomSession } from "../net/session.js" */
/** @import { openHelp } from "./help.js" */
/** @import { BoardMessage, EarlierRun, ErrorMessage, Race, Room, View } from "../net/types.js" */

import { loadLayout } from "../cards/layout.js";
import { hasDraw } from "../cards/position.js";
import { isSolo } from "../net/traits.js";
import { onPref } from "../state/prefs.js";
import { findGame } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { createCountdown } from "../watch/countdown.js";
import { describeStarts, startOf } from "../watch/later-starts.js";
import { createRaceClock } from "../watch/race-clock.js";
import { createRaceTitle } from "../watch/race-title.js";
import { createTrack } from "../watch/track.js";
import { stayAwake } from "../watch/wake-lock.js";
import { createActions } from "./actions.js";
import { createBar } from "./bar.js";
import { createCommentary } from "./commentary.js";
import { createConnection } from "./connection.js";
import { createFinish } from "./finish.js";
import { createKeyboard } from "./keyboard.js";
import { createPlay } from "./play.js";
import { createReactions } from "./reactions.js";
import { loadEarlier, Rivals } from "./rivals.js";
import { Run } from "./run.js";
import { savedMoves } from "./saved-moves.js";
import { createSidelines } from "./sidelines.js";
import { playSound } from "./sounds.js";
import { guardUnsentMoves } from "./unsent.js";

const TICK_MS = 100;

/** A board that comes later than this after the start is a return to the race, not a deal. */
const DEAL_WITHIN_MS = 2000;

/** A start that is nearer than this is not counted down to. */
const COUNTED_FROM_MS = 500;

const PLAYED_ELSEWHERE = "This game went on differently in another tab or on another device.";

/**
 * @typedef {object} Tools What the room lends to the top bar.
 * @property {HTMLElement | null} hostTools A button.
 * @property {typeof openHelp} showHelp
 */

/**
 * The racer's view of the session's current race.
 * @param {RoomSession} session
 * @param {Tools} tools
 * @returns {Promise<View>}
 */
export async function createTable(session, tools) {
  const { room, me } = session;
  if (!room?.race || !me) throw new Error("a table needs a racer and a race");
  const [layout, earlier] = await Promise.all([loadLayout(room.race.game), loadEarlier(room)]);
  const latest = session.room?.race;
  const race = latest?.id === room.race.id ? latest : room.race;
  return new Table(session, { ...room, race }, me, layout, earlier, tools);
}

/** Joins a session to a run, and both to the parts that draw them. */
class Table {
  /** @type {Run | null} There is none until the cards are dealt. */
  #run = null;
  /** @type {ReturnType<typeof createPlay> | null} */
  #play = null;
  /** @type {ReturnType<typeof createFinish> | null} */
  #finish = null;
  /** @type {ReturnType<typeof createSidelines> | null} */
  #sidelines = null;
  #refusal = "";
  #disqualified = false;

  #life = new AbortController();
  #countdown;
  #stage = h("div", { class: "stage" });
  #session;
  #race;
  #me;
  #mode;
  #layout;
  #rivals;
  #clock;
  #bar;
  #track;
  #actions;
  #controls;
  #connection;
  #commentary;
  #keyboard;
  #showHelp;

  /**
   * @param {RoomSession} session
   * @param {Room & { race: Race }} room
   * @param {string} me
   * @param {Layout} layout
   * @param {EarlierRun[]} earlier
   * @param {Tools} tools
   */
  constructor(session, room, me, layout, earlier, { hostTools, showHelp }) {
    const { race, mode } = room;
    this.#showHelp = showHelp;
    this.#layout = layout;
    this.#session = session;
    this.#race = race;
    this.#me = me;
    this.#mode = mode;
    this.#rivals = new Rivals(session, race, earlier);
    this.#clock = createRaceClock(race);
    this.#countdown = createCountdown(race.game, describeStarts(race, me), room.cup);
    this.#stage.append(this.#countdown.element);
    this.#countdown.element.hidden = startOf(race, me) - session.now() < COUNTED_FROM_MS;
    this.#bar = createBar({
      game: race.game,
      mode,
      title: createRaceTitle("h1", race, room),
      clock: this.#clock.element,
      hostTools,
      onHelp: () => this.#help(),
    });
    this.#track = createTrack(race.game, me);
    this.#actions = createActions(mode, (action) => this.#play?.act(action));
    this.#controls = h("div", { class: "controls" }, this.#actions.element);
    this.#connection = createConnection(session);
    this.#commentary = createCommentary(me);
    this.#keyboard = createKeyboard(
      {
        run: () => this.#run,
        play: () => (this.#stage.inert ? null : this.#play),
        onHelp: () => this.#help(),
      },
      this.#life.signal,
    );

    const reactions = createReactions(session, () => this.#finish !== null);
    const course = h(
      "div",
      { class: "course" },
      this.#track.element,
      reactions.element,
      this.#connection.pill,
    );
    const parts = [this.#bar.element, course, this.#stage, this.#controls, this.#connection.cover];
    this.element = h("div", { class: "table on-felt", "data-table": true, "data-mode": mode }, parts);
    this.element.classList.toggle("trackless", isSolo(mode) && !this.#rivals.hasGhosts);
    this.element.classList.toggle("crowded", layout.furnish !== undefined);

    this.#listen(reactions.destroy);
    if (session.board) this.#onBoard(session.board);
    this.#render();
  }

  destroy() {
    this.#life.abort();
    this.#run?.pause();
    this.#play?.piles.destroy();
    this.#finish?.destroy();
    this.#sidelines?.destroy();
  }

  /** @param {...(() => void)} others more to undo when the table goes */
  #listen(...others) {
    const session = this.#session;
    const { signal } = this.#life;
    const render = () => this.#render();
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    const stops = [
      session.on("room", ({ room }) => this.#onRace(room.race)),
      session.on("room", () => this.#onBarred()),
      session.on("board", (board) => this.#onBoard(board)),
      session.on("ack", (ack) => ack.raceId === this.#race.id && this.#run?.onAck(ack)),
      session.on("progress", ({ raceId, endsAt }) => raceId === this.#race.id && this.#clock.endBy(endsAt)),
      session.on("error", (error) => this.#onError(error)),
      session.on("status", (status) => status !== "open" && this.#run?.pause()),
      session.on("result", () => this.#onResult()),
      ...RENDER_ON.map((type) => session.on(type, render)),
      ...PREFS.map((name) => onPref(name, render)),
      () => clearInterval(ticker),
    ];
    for (const stop of [...stops, ...others]) signal.addEventListener("abort", stop);
    stayAwake(signal);
  }

  /** @param {Race} [race] */
  #onRace(race) {
    if (race?.id !== this.#race.id) return;
    this.#race = race;
    this.#rivals.follow(race);
    this.#clock.endBy(race.endsAt);
  }

  #onBarred() {
    const disqualified = this.#session.member?.barred === "disqualified";
    if (disqualified === this.#disqualified) return;
    this.#disqualified = disqualified;
    toast(
      disqualified
        ? "The organiser has disqualified you. This race gives you no points."
        : "The organiser has reinstated you.",
    );
  }

  /** @param {BoardMessage} board */
  #onBoard(board) {
    if (board.raceId !== this.#race.id) return;
    if (!this.#run) this.#deal(board);
    else this.#run.onBoard(board);
    if (this.#run?.rolledBack) this.#play?.warn(`Move taken back. ${this.#refusal || PLAYED_ELSEWHERE}`);
    this.#refusal = "";
  }

  /** @param {ErrorMessage} error */
  #onError(error) {
    if (error.seq) this.#refusal = error.message;
    else if (error.code !== "moved" && !error.key) this.#warn(error.message);
    this.#run?.onError(error);
  }

  /** @param {string} text */
  #warn(text) {
    // The line under the cards goes with them.
    if (this.#finish) toast(text);
    else this.#play?.warn(text);
  }

  #onResult() {
    this.#run?.pause();
    if (!this.#finish) this.#play?.warn("The race is over.");
  }

  /** @param {BoardMessage} board */
  #deal(board) {
    const session = this.#session;
    const now = () => session.now();
    const run = new Run(board, {
      send: (move) => session.send(move),
      now,
      saved: savedMoves(board.raceId, this.#me),
    });
    const play = createPlay(run, {
      game: this.#race.game,
      layout: this.#layout,
      stakes: () => this.#stakes(),
      now,
      onChange: () => this.#render(),
    });
    this.#run = run;
    this.#play = play;
    this.#life.signal.addEventListener("abort", guardUnsentMoves(session, this.#race, run));
    this.#countdown.element.replaceWith(play.piles.element);
    this.#controls.prepend(play.notice);
    this.#render();
    if (board.seq > 0 || now() - startOf(this.#race, this.#me) > DEAL_WITHIN_MS) return;
    play.piles.deal();
    playSound("go");
    announce(`Go! ${board.mechanics.summary}`, { urgent: true });
  }

  #stakes() {
    const mode = this.#mode;
    const seenBefore = mode === "ghost" || mode === "practice" || Boolean(this.#session.room?.dealCode);
    const late = startOf(this.#race, this.#me) > this.#race.startsAt;
    const ranked = mode !== "cup" && !seenBefore && !late && !this.#run?.aided;
    return { mode, rated: this.#race.rated, ranked };
  }

  #help() {
    const rules = this.#run?.rules;
    const table = { help: this.#layout.help, keys: this.#play?.piles.keys, draws: rules && hasDraw(rules) };
    this.#showHelp(findGame(this.#race.game), table);
  }

  #rank() {
    const before = this.#rivals.placings;
    this.#rivals.rank(this.#run);
    for (const { playerId } of this.#commentary.onPlacings(before, this.#rivals.placings)) {
      this.#track.flash(playerId);
      this.#bar.markOvertake();
    }
  }

  #render() {
    const { result, status } = this.#session;
    const keys = this.#keyboard.shown;
    this.#rank();
    this.element.classList.toggle("keyed", keys);
    this.#stage.inert = this.#controls.inert = status === "moved" || (result !== null && !this.#finish);
    this.#play?.piles.makeRoomForKeys(keys);
    this.#play?.render();
    this.#actions.render(this.#run, this.#stakes());
    this.#showFinish();
    this.#showSidelines();
    this.#tick();
  }

  /** Swaps the cards for the finish, or back again if the server refuses the last move. */
  #showFinish() {
    const over = this.#run !== null && this.#run.state !== "racing";
    if (over === (this.#finish !== null)) return;
    this.#finish?.destroy();
    this.#finish?.element.remove();
    this.#finish =
      over && this.#run
        ? createFinish(this.#session, this.#run, { game: this.#race.game, layout: this.#layout })
        : null;
    this.element.classList.toggle("finished", over);
    if (!this.#finish) return;
    this.#stage.append(this.#finish.element);
    this.#tick();
    if (this.#run?.waiting) this.#finish.arrive();
  }

  /** Whoever ends the race has no wait, and goes on to the results. */
  #showSidelines() {
    const { result, status } = this.#session;
    const waiting = this.#rivals.placings.some(({ state, ghost }) => state === "racing" && !ghost);
    if (!this.#finish) {
      this.#sidelines?.destroy();
      this.#sidelines?.element.remove();
      this.#sidelines = null;
    } else if (!this.#sidelines && waiting && !result) {
      this.#sidelines = createSidelines(this.#session);
      this.#stage.after(this.#sidelines.element);
    }
    if (!this.#sidelines) return;
    this.#sidelines.element.inert = status === "moved";
    this.#sidelines.render(!this.#run?.waiting);
  }

  #tick() {
    const now = this.#session.now();
    // A ghost moves by the clock, with no message to say so.
    if (this.#rivals.hasGhosts && !this.#session.result) this.#rank();
    const { placings } = this.#rivals;
    const mine = placings.find(({ playerId }) => playerId === this.#me);
    if (!this.#run && !this.#countdown.element.hidden)
      this.#commentary.onCountdown(this.#countdown.update(startOf(this.#race, this.#me) - now));
    if (!this.#session.result) {
      // A ghost's clear starts no finish window.
      const present = placings.filter(({ ghost }) => !ghost);
      const closing = this.#clock.update(present, now);
      if (!this.#finish) this.#commentary.onClosing(closing);
    }
    if (mine) {
      this.#bar.render(mine, placings, this.#run !== null || this.#mode !== "practice");
      this.#finish?.render(mine, placings, this.#race.rated);
    }
    this.#track.update(placings, now);
    this.#connection.render(this.#run);
    this.#play?.tick();
  }
}

const RENDER_ON = /** @type {const} */ (["room", "board", "ack", "error", "progress", "result", "status"]);
const PREFS = /** @type {const} */ (["highlight", "showKeys", "chatMuted"]);
