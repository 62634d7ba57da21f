/**
 * Whether a link leads each device that opens it back to itself.
 * @param {string} url
 */
export function isLoopback(url) {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}
