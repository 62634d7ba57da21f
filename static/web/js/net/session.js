/** @import { BoardEntry, BoardMessage, ChatLine, ClientMessage, Member, Progress, Result, Room } from "./types.js" */
/** @import { ServerMessage, ServerMessages, Status } from "./types.js" */

import { Emitter } from "../state/emitter.js";
import { ServerClock } from "./clock.js";
import { Socket } from "./socket.js";

const CHAT_KEPT = 200;
/** How long leaving waits for a connection. After that the server drops the seat in its own time. */
const LEAVE_WITHIN_MS = 30_000;

/** @typedef {ServerMessages & { status: Status }} SessionEvents */

/** @param {Member} member */
export const wantsSeat = ({ role, waiting }) => role === "racer" || waiting;

/**
 * What this tab knows of one room. Each server message updates the fields and is then emitted under its type.
 * @extends {Emitter<SessionEvents>}
 */
export class RoomSession extends Emitter {
  /** @type {Room | null} */
  room = null;
  /** @type {BoardMessage | null} The latest `board` of the current race; acks do not change it. */
  board = null;
  /** @type {Map<string, Progress>} */
  progress = new Map();
  /** @type {Map<string, BoardEntry>} */
  boards = new Map();
  /** @type {Result | null} */
  result = null;
  /** @type {ChatLine[]} */
  chat = [];
  leaving = false;

  /** @type {string | null} */
  #raceId = null;
  #movedSinceBoard = false;
  /** Whether `chat` is from an earlier connection, and so may hold lines that have been removed since. */
  #chatIsOld = false;
  #away = false;
  /** Whether the latest connection said that the player is away. */
  #saidAway = false;
  #clock = new ServerClock();
  #socket;

  /**
   * @param {string} code
   * @param {{ me: string | null, watch?: boolean, declined?: boolean, away?: boolean, route?: string }} who `watch` only looks on. `declined` joins
   *   with no seat, as a reconnect does for as long as the player wants none. `away` is as for `stepAway`.
   *   `route` is where the socket is, for a big screen, which knows no code.
   */
  constructor(code, { me, watch = false, declined = false, away = false, route = `/rooms/${code}` }) {
    super();
    this.code = code;
    this.me = me;
    this.watching = watch;
    this.declined = declined;
    this.#away = away;
    // New for each visit: to the server a known id is a reconnect, which does not change who wants a seat.
    // crypto.randomUUID is missing over plain HTTP; getRandomValues is not.
    const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#socket = new Socket({
      path: (resume) => {
        this.#saidAway = this.#away;
        this.#chatIsOld = true;
        return `/api/v1${route}/ws?tab=${tab}${watch || this.declined ? "&watch=1" : ""}${resume ? "&resume=1" : ""}${this.#away ? "&away=1" : ""}`;
      },
      onMessage: (message) => this.#receive(message),
      onStatus: (status) => this.emit("status", status),
    });
  }

  get status() {
    return this.#socket.status;
  }

  /** How many attempts to connect have failed in a row, and how the last one ended. */
  get trouble() {
    return { failures: this.#socket.failures, closeCode: this.#socket.closeCode };
  }

  /** My entry among the room's members, which the audience lacks. */
  get member() {
    return this.room?.members.find(({ playerId }) => playerId === this.me) ?? null;
  }

  /** The server's time, in Unix milliseconds. */
  now() {
    return this.#clock.now();
  }

  /**
   * @param {ClientMessage} message
   * @returns {boolean} False when there is no connection and nothing was sent.
   */
  send(message) {
    return this.#socket.send(message);
  }

  /** Brings play back to this tab after it moved to another. */
  takeBack() {
    this.#socket.reopen();
  }

  /** Notes that the room's page has gone. Connections from now on are dealt no cards. */
  stepAway() {
    this.#away = true;
  }

  /** Tells the server at once that the player is away, so that a race which they never open does not count. */
  declineCards() {
    if (!this.#saidAway && !this.board) this.#socket.refresh();
  }

  /** Sees that a new table is dealt, and starts from where the run is, not from a board that moves have overtaken. */
  comeBack() {
    this.#away = false;
    if (!this.#saidAway && (!this.#movedSinceBoard || this.result)) return;
    this.board = null;
    this.#socket.refresh();
  }

  /** Gives up my place in the room, as soon as there is a connection, and then closes. */
  leave() {
    this.leaving = true;
    const limit = setTimeout(() => this.close(), LEAVE_WITHIN_MS);
    const tell = () => {
      if (this.status === "open") this.send({ type: "leave" });
      else if (this.status !== "connecting" && this.status !== "reconnecting") {
        clearTimeout(limit);
        this.close();
      }
    };
    this.on("status", tell);
    tell();
  }

  close() {
    this.#socket.close();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "room":
        this.#clock.observe(message.now);
        this.#follow(message.room.race?.id ?? null);
        this.room = message.room;
        if (this.member) this.declined = !wantsSeat(this.member);
        // The player came back while this connection was being made.
        if (this.#saidAway && !this.#away) this.#socket.refresh();
        break;
      case "board":
        this.#follow(message.raceId);
        this.board = message;
        this.#movedSinceBoard = false;
        break;
      case "ack":
        this.#movedSinceBoard = true;
        break;
      case "progress":
        this.#follow(message.raceId);
        for (const entry of message.racers) this.progress.set(entry.playerId, entry);
        break;
      case "boards":
        this.#follow(message.raceId);
        for (const entry of message.boards) this.boards.set(entry.playerId, entry);
        break;
      case "result":
        this.#follow(message.raceId);
        this.result = message;
        break;
      case "chat":
        this.#mergeChat(message.lines);
        break;
      case "chat_edit":
        this.chat = this.chat
          .filter(({ id }) => !message.removed.includes(id))
          .map((line) => ({ ...line, name: message.names[line.playerId] ?? line.name }));
        break;
      case "pong":
        // A connection's first pong follows its history, so this one was sent none.
        if (this.#chatIsOld) this.#receive({ type: "chat", lines: [] });
        this.#clock.sample(message.t, message.now);
        break;
    }
    this.emit(message.type, message);
  }

  /**
   * Forgets the previous race on the first word of another.
   * @param {string | null} raceId
   */
  #follow(raceId) {
    if (raceId === this.#raceId) return;
    this.#raceId = raceId;
    this.board = null;
    this.#movedSinceBoard = false;
    this.result = null;
    this.progress.clear();
    this.boards.clear();
  }

  /**
   * Each reconnect starts again from the latest lines.
   * @param {ChatLine[]} lines
   */
  #mergeChat(lines) {
    const kept = this.#chatIsOld ? [] : this.chat;
    this.#chatIsOld = false;
    const byId = new Map([...kept, ...lines].map((line) => [line.id, line]));
    this.chat = [...byId.values()].sort((a, b) => a.id - b.id).slice(-CHAT_KEPT);
  }
}
