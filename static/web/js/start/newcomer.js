import { api } from "../net/api.js";
import { hasLearned, markLearned } from "../state/learned.js";
import { getPref } from "../state/prefs.js";

/** @type {() => Promise<{ showGuide(gameId: string, stillWanted?: () => boolean): Promise<boolean> }>} */
let loadGuide;

/**
 * Says where the guide comes from. It cannot be imported here, since it is built on the modules that start a game.
 * @param {typeof loadGuide} load
 */
export function provideGuide(load) {
  loadGuide = load;
}

/** Fetches the way into the guide ahead of the press that needs it. */
export function prepareGuide() {
  loadGuide().catch(() => {});
}

/**
 * Teaches a game on request, whether or not it has been learned.
 * @param {string} gameId
 */
export async function replayGuide(gameId) {
  await (await loadGuide().catch(() => null))?.showGuide(gameId);
}

/**
 * Teaches a game to someone who has never played it. A guide that does not load keeps nobody from playing.
 * @param {string} gameId
 * @param {() => boolean} [stillWanted] Asked once the guide has loaded.
 * @returns {Promise<boolean>} False if they backed out of it, which calls off whatever it led to.
 */
export async function guideNewcomer(gameId, stillWanted = () => true) {
  if (hasLearned(gameId)) return true;
  const [guide, veteran] = await Promise.all([loadGuide().catch(() => null), hasPlayedElsewhere(gameId)]);
  if (veteran) markLearned(gameId);
  return veteran || !guide || guide.showGuide(gameId, stillWanted);
}

/**
 * Whether the player has ever scored in a game, as one who has recovered their profile on a new device may have.
 * @param {string} gameId
 */
async function hasPlayedElsewhere(gameId) {
  const [playerId] = getPref("playingAs");
  const profile = playerId && (await api("GET", `/players/${playerId}`).catch(() => null));
  return profile?.stats?.[gameId].bestScore > 0;
}
