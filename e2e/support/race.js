// Steps that many tests share on the way to what they are about.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

/** A clear of 26 pairs is ranked from 10.4 s. */
const RANKED_FROM_MS = 10_500;

/** Seats players in a new room, the first as its host. Returns the room's code. */
export async function gather([host, ...guests], settings) {
  const code = await host.host(settings);
  for (const guest of guests) await guest.enter(code);
  return code;
}

/** Has the guests of a private room ready up, and the host start. Returns the deal. */
export async function startRace([host, ...guests]) {
  for (const guest of guests) await guest.press("Ready");
  await host.frames.first(
    "room",
    ({ room }) => room.members.filter(({ ready, bot }) => ready && !bot).length === guests.length,
  );
  await host.press("Start race");
  return dealtToAll([host, ...guests]);
}

/** Waits for a new race to reach every table, and returns the one deal that they must share. */
export async function dealtToAll(players) {
  const [deal, ...others] = await Promise.all(players.map((player) => player.dealt()));
  for (const other of others) assert.deepEqual([other.raceId, other.piles], [deal.raceId, deal.piles]);
  return deal;
}

/** Starts a solo game without going by the home page. Returns the deal. */
export async function startSolo(player, terms) {
  const { room } = await player.api("POST", "/solo", { game: "fourteen", ...terms });
  await player.enter(room.code);
  return player.dealt();
}

/** Waits until a clear of this player's race would no longer be too fast to rank. */
export function untilRankable({ room }) {
  return pause(Math.max(0, room.race.startsAt + RANKED_FROM_MS - Date.now()));
}

/** Clears a deal over the socket, for a test that is not about the table. `played` pairs are already gone. */
export async function sendClear(player, { raceId, line }, played = 0) {
  const moves = line.map((cards, i) => ({ type: "move", raceId, seq: i + 1, action: "remove", cards }));
  await player.send(...moves.slice(played));
  await player.stored(line.length);
}

/** Removes a quarter of the cards over the socket, as a new guest must to be rated, and resigns. */
export async function sendQuarter(player, { raceId, line }) {
  const moves = [...line.slice(0, 7).map((cards) => ({ action: "remove", cards })), { action: "resign" }];
  await player.send(...moves.map((move, i) => ({ type: "move", raceId, seq: i + 1, ...move })));
  await player.stored(moves.length);
}

/** The piles that remain after the first `count` pairs of a deal's line. */
export function pilesAfter({ piles, line }, count) {
  const gone = line.slice(0, count).flat();
  return piles.map((pile) => pile.filter((card) => !gone.includes(card)));
}
