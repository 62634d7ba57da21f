// A node serves only its own version's files. So a page from before an upgrade, or one whose requests reach nodes of
// two versions, can be left without some. This module imports little, since boot.js carries a copy in every page.

import { storageKey, withRoot } from "../state/site.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
/** A reload can land on any node, so the page is asked for this many times to meet each version. */
const SAMPLES = 4;

const RELOADS = storageKey("reloads");
/** Two can be needed, if the first lands on a version that the samples missed. */
const MOST_RELOADS = 3;
const RELOADS_COUNT_FOR_MS = 5 * 60_000;

/**
 * Waits until the browser's cache has every file of each version being served, and then reloads. Call it only
 * while the screen holds nothing of the player's.
 * @param {AbortSignal} [signal] Calls it off.
 */
export async function reloadOntoWholeVersion(signal) {
  for (let wait = FIRST_WAIT_MS; !signal?.aborted; wait = Math.min(wait * 1.5, LONGEST_WAIT_MS)) {
    const whole = await fetchVersions().catch(() => false);
    if (whole) {
      if (!signal?.aborted && claimReload()) location.reload();
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** Files that arrive stay in the cache, so each try needs fewer of its requests to reach the right node. */
async function fetchVersions() {
  let html = "";
  for (let i = 0; i < SAMPLES; i++) html += await (await fetch(location.href, { cache: "no-store" })).text();
  const urls = [...new Set(html.match(/\/assets\/[\w./-]+\.(js|css)\b/g))];
  const kept = await Promise.all(urls.map(fetchIntoCache));
  return kept.length > 0 && kept.every(Boolean);
}

/**
 * Retries by chance, since a fixed pattern of requests can fall into step with a round robin and always miss.
 * @param {string} url
 * @returns {Promise<boolean>}
 */
async function fetchIntoCache(url) {
  const response = await fetch(withRoot(url));
  await response.arrayBuffer();
  const kept = response.ok && response.headers.get("Cache-Control") !== "no-store";
  return kept || (Math.random() < 0.5 && fetchIntoCache(url));
}

/** Stops a loop of reloads. Without storage nothing could, so there are none. */
function claimReload() {
  try {
    /** @type {number[]} */
    const times = JSON.parse(sessionStorage.getItem(RELOADS) ?? "[]");
    const recent = times.filter((time) => Math.abs(Date.now() - time) < RELOADS_COUNT_FOR_MS);
    if (recent.length >= MOST_RELOADS) return false;
    sessionStorage.setItem(RELOADS, JSON.stringify([...recent, Date.now()]));
    return true;
  } catch {
    return false;
  }
}
