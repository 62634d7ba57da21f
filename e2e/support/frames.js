import assert from "node:assert/strict";
import { eventually } from "./wait.js";

/** Everything a page has been sent over its sockets, through reloads and reconnects. */
export class Frames {
  #received = [];

  constructor(page) {
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => this.#received.push(JSON.parse(payload))),
    );
  }

  all(type) {
    return this.#received.filter((frame) => frame.type === type);
  }

  last(type) {
    return this.#received.findLast((frame) => frame.type === type);
  }

  /** Waits for the first frame of a type that passes `accept`, counting those already here. */
  first(type, accept = () => true) {
    return eventually(() => this.all(type).find(accept) ?? assert.fail(`no ${type} frame passed ${accept}`));
  }

  /** Forgets the frames so far, so that `first` finds only what comes next. */
  forget() {
    this.#received = [];
  }
}
