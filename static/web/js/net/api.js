/** @import { Game } from "./types.js" */
import { Emitter } from "../state/emitter.js";
import { send } from "./http.js";

/** The server's own words for this are meant for a program. */
const SIGNED_OUT = "This browser is no longer signed in to your profile.";

/** @type {Emitter<{ signedOut: { remotely: boolean } }>} `remotely` if the server has said that another device did it. */
export const apiEvents = new Emitter();

/** A failed request. Its message is fit to show a player. */
export class ApiError extends Error {
  /**
   * @param {string} code One of the protocol's, or "offline" when the server itself gave no answer.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @template T
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path Under /api/v1.
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function api(method, path, body) {
  const response = await send(method, path, body);
  const answer = response?.status === 204 ? {} : await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  // A wrong recovery code is refused with the same status.
  if (answer?.error?.code === "unauthorized" && path !== "/sessions") {
    apiEvents.emit("signedOut", { remotely: false });
    throw new ApiError("unauthorized", SIGNED_OUT);
  }
  if (answer?.error?.message) throw new ApiError(answer.error.code, answer.error.message);
  throw new ApiError("offline", "The server cannot be reached. Check your connection.");
}

/** @type {Game[]} Every page that shows a game waits for `loadGames` first. */
export let knownGames = [];

export async function loadGames() {
  knownGames = (await api("GET", "/games")).games;
  return knownGames;
}

/**
 * @param {unknown} error
 * @returns {string} The protocol's error code, or "" for a failure of another kind.
 */
export function codeOf(error) {
  return error instanceof ApiError ? error.code : "";
}

/**
 * A sentence for a player about any failure.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof ApiError)) return "Something went wrong. Try again.";
  return error.message.charAt(0).toUpperCase() + error.message.slice(1);
}
