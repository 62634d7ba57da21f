/** @import { Line, Subject } from "./types.js" */

import { podiumCaption } from "../cups/summary.js";
import { plural } from "../text/format.js";
import { tableListing } from "./listings.js";

/**
 * Who has won a cup or a series, and who stands on the podium.
 * @param {Subject} subject
 * @returns {{ headline: string, detail: string, lines: Line[] }}
 */
export function finaleOf(subject) {
  const { room, cup } = subject;
  const table = tableListing(subject).lines;
  if (!cup) {
    const winners = table.filter(({ playerId }) => playerId === room?.series.winnerId);
    return {
      headline: victory(winners, "series"),
      detail: `First to ${plural(room?.firstTo ?? 0, "win")}`,
      lines: table.map((line) => ({ ...line, value: plural(Number(line.value), "point") })),
    };
  }
  const lines = table.flatMap((line, i) =>
    line.unplaced ? [] : { ...line, value: podiumCaption(cup, cup.standings[i]) },
  );
  const teamed = cup.teams.length > 0 && lines.length > 0;
  const winners = (teamed ? cup.teams : lines).filter(({ place }) => place === 1);
  return { headline: victory(winners, "cup"), detail: teamed ? "The best racers" : "", lines };
}

/**
 * @param {{ name: string }[]} winners
 * @param {string} prize
 */
function victory(winners, prize) {
  if (winners.length === 0) return "Nobody raced";
  if (winners.length > 2) return `${winners.length} share the ${prize}`;
  return `${winners.map(({ name }) => name).join(" and ")} ${winners.length === 1 ? "wins" : "share"} the ${prize}`;
}
