/** @import { ScreenView, Subject } from "./types.js" */

import { api } from "../net/api.js";
import { ServerClock } from "../net/clock.js";
import { live } from "../net/live.js";
import { RoomSession } from "../net/session.js";
import { withCurrentNames } from "../results/names.js";
import { Emitter } from "../state/emitter.js";
import { IS_PRIVATE, ROOT } from "../state/site.js";

/** Nobody is there to reload a screen, so it asks again after a refusal that any other page would take as final. */
const ASK_AGAIN_MS = 10_000;

/** @typedef {{ change: null }} FeedEvents */

/**
 * All that a screen hears: its own topic, and the socket of its room if it has one.
 * @extends {Emitter<FeedEvents>}
 */
export class Feed extends Emitter {
  #clock = new ServerClock();
  #refused = false;
  #unsubscribe = () => {};
  #retries;

  /** @param {string} id As the address has it. */
  static async open(id) {
    return new Feed(await api("GET", `/screens/${id}`));
  }

  /** @param {ScreenView & { url: string, now: number }} first */
  constructor({ screen, cup, url, now }) {
    super();
    /** @type {ScreenView} */
    this.view = { screen, cup };
    /** Where others reach the site, which on the server's own machine is not this page's host. */
    this.host = new URL(url).host + ROOT;
    this.#clock.observe(now);
    this.session = screen.hasRoom ? new RoomSession("", { me: null, route: `/screens/${screen.id}` }) : null;
    for (const type of /** @type {const} */ (["room", "result", "chat", "chat_edit", "status"]))
      this.session?.on(type, () => this.emit("change", null));
    if (IS_PRIVATE) live.screenId = screen.id;
    this.#subscribe();
    this.#retries = setInterval(() => this.#askAgain(), ASK_AGAIN_MS);
  }

  /** @returns {Subject} */
  get subject() {
    const room = this.roomHasGone ? null : (this.session?.room ?? null);
    const result = room && this.session?.result;
    return { room, result: result ? withCurrentNames(result, room) : null, cup: this.view.cup };
  }

  get roomHasGone() {
    return this.session?.status === "gone";
  }

  /** Whether what is on screen may be out of date. One dropped socket that is mended at once does not count. */
  get stale() {
    return (this.session ?? live).trouble.failures > 0;
  }

  /** The server's time. */
  now() {
    return this.session?.room ? this.session.now() : this.#clock.now();
  }

  close() {
    clearInterval(this.#retries);
    this.#unsubscribe();
    this.session?.close();
  }

  #subscribe() {
    this.#unsubscribe();
    this.#refused = false;
    this.#unsubscribe = live.subscribe(
      `screens/${this.view.screen.id}`,
      (message) => {
        this.view = /** @type {ScreenView} */ (/** @type {unknown} */ (message));
        this.emit("change", null);
      },
      () => {
        this.#refused = true;
      },
    );
  }

  /** During an upgrade, a node of an earlier release refuses the topic. */
  #askAgain() {
    if (this.#refused) this.#subscribe();
  }
}
