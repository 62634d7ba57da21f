import { ApiError, api } from "./api.js";
import { live } from "./live.js";

/**
 * Follows a live topic, and fetches it over HTTP as well, which stands in while the socket is down.
 * @template T
 * @param {string} topic
 * @param {(data: T) => void} onData
 * @param {(error: unknown) => void} onError
 * @param {string} [route] Where under /api/v1 the same data is.
 * @returns {() => void} Stops following.
 */
export function followLive(topic, onData, onError, route = `/${topic}`) {
  let following = true;
  /** Whatever the socket has said is at least as new as an answer over HTTP. */
  let heard = false;

  function fetchIt() {
    heard = false;
    const wanted = () => following && !heard;
    api("GET", route).then(
      (data) => wanted() && onData(data),
      (error) => wanted() && onError(error),
    );
  }

  const unsubscribe = live.subscribe(
    topic,
    (message) => {
      heard = true;
      onData(/** @type {T} */ (message));
    },
    ({ code, message }) => onError(new ApiError(code, message)),
  );
  const stopWatching = live.on("status", (status) => {
    if (status === "reconnecting" || live.trouble.failures > 0) fetchIt();
  });
  fetchIt();
  return () => {
    following = false;
    stopWatching();
    unsubscribe();
  };
}
