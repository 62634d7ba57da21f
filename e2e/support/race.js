// Steps that many tests share on the way to what they are about.
import assert from "node:assert/strict";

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

/** The piles that remain after the first `count` pairs of a deal's line. */
export function pilesAfter({ piles, line }, count) {
  const gone = line.slice(0, count).flat();
  return piles.map((pile) => pile.filter((card) => !gone.includes(card)));
}
