/** @typedef {"away" | "blocked" | "store" | "crowded" | "gone"} Cause */
import { codeOf } from "./api.js";

/** @type {Record<Cause, string>} */
export const EXPLANATIONS = {
  away: "The server cannot be reached. Trying again…",
  blocked:
    "The server answers, but its WebSocket does not connect. A proxy in between is probably dropping the " +
    "Upgrade and Connection headers, or changing Host: whoever runs it needs to pass them on.",
  store: "The server has lost touch with its storage. Trying again…",
  crowded: "This room has all the watchers it can hold. Waiting for a place…",
  gone: "This room no longer exists.",
};

// One answer could come from a server that was restarting when the socket failed.
const ANSWERS_TO_BLAME_PROXY = 3;

/** Works out why a socket keeps failing, which a browser will not say, by asking the same server over HTTP. */
export class Diagnosis {
  #answers = 0;
  #probe;

  /** @param {() => Promise<unknown>} probe A request for what the socket would have sent. */
  constructor(probe) {
    this.#probe = probe;
  }

  /**
   * Call it after each failed attempt.
   * @param {{ failures: number, closeCode: number | null }} socket
   * @returns {Promise<Cause | null>} Null while it is too early to tell.
   */
  async examine({ failures, closeCode }) {
    if (failures <= 1) this.#answers = 0;
    if (closeCode === 4002) return "store";
    if (closeCode === 4004) return "crowded";
    // A close code of the server's own proves that sockets get through.
    if (closeCode !== null && closeCode >= 4000) return null;
    try {
      await this.#probe();
      return ++this.#answers >= ANSWERS_TO_BLAME_PROXY ? "blocked" : null;
    } catch (error) {
      this.#answers = 0;
      if (codeOf(error) === "not_found") return "gone";
      return codeOf(error) === "unavailable" ? "store" : "away";
    }
  }
}
