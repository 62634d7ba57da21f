const loadGuide = () => import("../learn/guide.js");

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
 */
export async function guideNewcomer(gameId, stillWanted = () => true) {
  const guide = await loadGuide().catch(() => null);
  if (guide?.wantsGuide(gameId) && stillWanted()) await guide.showGuide(gameId);
}
