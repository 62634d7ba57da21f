/** @import { RoomSession } from "../session.js" */
import { seated } from "../describe.js";
import { h, setText } from "../dom.js";
import { plural } from "../format.js";
import { icon } from "../icons.js";
import { syncList } from "../list.js";
import { avatar, displayName } from "../people.js";

const LISTED = 6;

/**
 * The running score, once there is one.
 * @param {RoomSession} session
 */
export function seriesPanel(session) {
  const summary = h("p", { class: "soft" });
  const list = h("ol");
  const element = h(
    "section",
    { class: "panel series", "aria-label": "Series", hidden: true },
    h("header", null, h("h2", null, "Series"), summary),
    list,
  );

  session.on("room", ({ room }) => {
    const { races, winnerId, wins } = room.series;
    const target = room.firstTo > 0 && `First to ${room.firstTo}`;
    element.hidden = races === 0;
    setText(summary, [target, plural(races, "race")].filter(Boolean).join(" · "));

    const rows = wins
      .filter(({ playerId }, i) => i < LISTED || playerId === session.me)
      .map((entry) => ({
        ...entry,
        key: entry.playerId,
        label: displayName(entry, [...room.members, ...wins]),
        bot: room.members.some(({ playerId, bot }) => bot && playerId === entry.playerId),
        share: entry.wins / Math.max(room.firstTo, wins[0].wins, 1),
        champion: entry.playerId === winnerId,
      }));
    syncList(list, rows, (row) =>
      h(
        "li",
        { "--share": row.share },
        avatar(row, seated(room)),
        h("span", { class: "clip" }, row.label),
        row.champion && h("span", { class: "badge brass" }, icon("trophy"), "Series won"),
        h("b", null, row.wins, h("span", { class: "visually-hidden" }, row.wins === 1 ? " win" : " wins")),
      ),
    );
  });
  return element;
}
