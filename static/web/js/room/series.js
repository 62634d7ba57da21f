/** @import { Visit } from "../net/types.js" */
import { seated } from "../text/describe.js";
import { plural } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar, displayName } from "../ui/people.js";
import { onRoom } from "./on-room.js";

const LISTED = 6;

/**
 * The running score, once there is one.
 * @param {Visit} visit
 */
export function seriesPanel(visit) {
  const { session } = visit;
  const summary = h("p", { class: "soft" });
  const list = h("ol");
  const element = h(
    "section",
    { class: "panel series", "aria-label": "Series", hidden: true },
    h("header", null, h("h2", null, "Series"), summary),
    list,
  );

  onRoom(visit, (room) => {
    const { raceCount, winnerId, tallies } = room.series;
    const target = room.firstTo > 0 && `First to ${room.firstTo}`;
    element.hidden = raceCount === 0;
    setText(summary, [target, plural(raceCount, "race")].filter(Boolean).join(" · "));

    const rows = tallies
      .filter(({ playerId }, i) => i < LISTED || playerId === session.me)
      .map((entry) => ({
        ...entry,
        key: entry.playerId,
        label: displayName(entry, [...room.members, ...tallies]),
        bot: room.members.some(({ playerId, bot }) => bot && playerId === entry.playerId),
        share: entry.racesWon / Math.max(room.firstTo, tallies[0].racesWon, 1),
        champion: entry.playerId === winnerId,
      }));
    syncList(list, rows, (row) =>
      h(
        "li",
        { "--share": row.share },
        avatar(row, seated(room)),
        h("bdi", { class: "clip" }, row.label),
        row.champion && h("span", { class: "badge brass" }, icon("trophy"), "Series won"),
        h(
          "b",
          null,
          row.racesWon,
          h("span", { class: "visually-hidden" }, row.racesWon === 1 ? " win" : " wins"),
        ),
      ),
    );
  });
  return element;
}
