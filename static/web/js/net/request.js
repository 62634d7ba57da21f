/** @import { RoomSession } from "./session.js" */
/** @import { ClientMessage, Room } from "./types.js" */
import { ApiError } from "./api.js";

export const NOT_CONNECTED = "Not connected just now. Try again in a moment.";

/** @type {WeakSet<RoomSession>} */
const awaiting = new WeakSet();

/**
 * Sends a message on behalf of a form, which must know how it went. The server acknowledges only moves, so success
 * is the room changing as hoped, or a pong to a later ping with no error before it. Silence may be a dead link.
 * @param {RoomSession} session
 * @param {ClientMessage} message
 * @param {(room: Room) => boolean} done
 * @returns {Promise<void>}
 */
export function request(session, message, done) {
  const offline = new ApiError("offline", NOT_CONNECTED);
  if (!session.send(message)) return Promise.reject(offline);
  const sentAt = performance.now();
  awaiting.add(session);
  return new Promise((resolve, reject) => {
    const stops = [
      session.on("room", ({ room }) => done(room) && settle()),
      session.on("pong", ({ t }) => t > sentAt && settle()),
      session.on("error", ({ code, message }) => settle(new ApiError(code, message))),
      session.on("status", () => settle(offline)),
    ];

    /** @param {ApiError} [error] */
    function settle(error) {
      for (const stop of stops) stop();
      awaiting.delete(session);
      if (error) reject(error);
      else resolve();
    }
  });
}

/**
 * Whether a form is waiting to show the next error itself.
 * @param {RoomSession} session
 */
export function hasRequest(session) {
  return awaiting.has(session);
}
