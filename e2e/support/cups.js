// A cup's parts of the screen, and steps that set a scene with one.
import { sendClear } from "./race.js";

const HOUR_MS = 3_600_000;

export const inAnHour = () => Date.now() + HOUR_MS;

/** Makes a cup of Fourteen Out, by default at any time and open now. */
export async function makeCup(organiser, { roundCount = 2, ...settings } = {}) {
  const rounds = Array(roundCount).fill({ game: "fourteen", difficulty: "easy" });
  const { cup } = await organiser.api("POST", "/cups", {
    title: "Club night",
    pace: "anytime",
    rounds,
    ...settings,
  });
  return cup;
}

/** Clears a round of an any-time cup without going by its page. */
export async function clearRound(player, { id }, number) {
  const { room } = await player.api("POST", `/cups/${id}/rounds/${number}/attempt`, {});
  await player.enter(room.code);
  await sendClear(player, await player.dealt());
  await player.frames.first(
    "room",
    (frame) => frame.room.code === room.code && frame.room.phase === "results",
  );
}

/** The names under Who is in. */
export const entrants = (player) =>
  player
    .role("list", "Entrants")
    .evaluate((list) => [...list.children].map((item) => item.querySelector("a").textContent));

/** The rows of a cup's table, as "place name score… total". A round that is still to come has no score. */
export const cupRows = (player) =>
  player.role("table", "Standings").evaluate((table) =>
    [...table.tBodies[0].rows].map((row) =>
      [...row.querySelectorAll(".ladder-rank, .cup-who > a, td")]
        .map((part) => part.textContent)
        .filter(Boolean)
        .join(" "),
    ),
  );
