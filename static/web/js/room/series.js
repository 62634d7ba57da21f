/** @import { Visit } from "../net/types.js" */
import { findGame, seated } from "../text/describe.js";
import { plural } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar } from "../ui/people.js";
import { onRoom } from "./on-room.js";
import { seriesRows } from "./series-rows.js";

/**
 * The running score, once there is one, and the way to each of its races.
 * @param {Visit} visit
 */
export function seriesPanel(visit) {
  const summary = h("p", { class: "soft" });
  const list = h("ol", { "aria-label": "Points", tabindex: 0 });
  const links = h("nav", { class: "series-races", "aria-label": "Races of this series" });
  const rule = h("p", { class: "note" }, "A point for each racer you beat, and one for clearing.");
  const element = h(
    "section",
    { class: "panel series", "aria-label": "Series" },
    h("header", null, h("h2", null, "Series"), summary),
    list,
    rule,
    links,
  );

  onRoom(visit, (room) => {
    const { raceCount, races = [] } = room.series;
    const target = room.firstTo > 0 && `First to ${plural(room.firstTo, "win")}`;
    const rows = seriesRows(room);
    element.hidden = raceCount === 0;
    links.hidden = rule.hidden = races.length === 0;
    setText(summary, [target, plural(raceCount, "race")].filter(Boolean).join(" · "));

    syncList(list, rows, (row) =>
      h(
        "li",
        { "--share": row.share, "aria-current": row.playerId === visit.session.me ? "true" : null },
        h("span", { class: "series-place" }, row.place),
        avatar(row, seated(room)),
        h(
          "div",
          null,
          h("bdi", { class: "clip" }, row.name),
          row.champion
            ? h("small", { class: "champion" }, icon("trophy"), `Series won · ${plural(row.racesWon, "win")}`)
            : h("small", null, plural(row.racesWon, "win")),
        ),
        row.points !== undefined &&
          h(
            "p",
            null,
            h("b", null, row.points),
            " ",
            h("small", null, row.points === 1 ? "point" : "points"),
          ),
      ),
    );

    const latestFirst = races.toReversed().map(({ raceId, number, game, winnerId }) => {
      const winner = rows.find(({ playerId }) => playerId === winnerId);
      const about = [`Race ${number}`, findGame(game).name, winner && `won by ${winner.name}`];
      return { key: raceId, number, label: about.filter(Boolean).join(", ") };
    });
    syncList(links, latestFirst, ({ key, number, label }) =>
      h(
        "a",
        { class: "button small", href: `/races/${key}`, title: label, "aria-label": label },
        `Race ${number}`,
      ),
    );
  });
  return element;
}
