/** @import { Game, Mode, Room } from "./types.js" */

/** @type {[string, string][]} */
export const DIFFICULTIES = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** @type {Record<Mode, string>} */
export const MODE_NAMES = {
  race: "Race",
  solo: "Solo",
  daily: "Daily deal",
  ghost: "Ghost race",
  practice: "Practice",
};

/**
 * @param {Game[]} games
 * @param {string} id
 * @returns {Game} A stand-in, if the server has gained a game since the list was loaded.
 */
export function findGame(games, id) {
  return games.find((game) => game.id === id) ?? { id, name: id, rules: "", summary: "" };
}

/** @param {Room} room */
export function roomName({ title, members, hostId, code, mode }) {
  if (mode !== "race") return MODE_NAMES[mode];
  const host = members.find(({ playerId }) => playerId === hostId);
  return title || (host ? `${host.name}’s room` : `Room ${code}`);
}

/** @param {Room} room */
export function seated(room) {
  return room.members.filter(({ role }) => role === "racer");
}

/** @param {Room} room */
export function isRunning({ phase }) {
  return phase === "countdown" || phase === "racing";
}
