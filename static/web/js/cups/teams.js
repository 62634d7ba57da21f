/** @import { CupView, TeamStanding } from "./types.js" */
import { plural } from "../text/format.js";
import { h } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { placeMark, teamColour } from "./people.js";
import { hasResults } from "./progress.js";

/** The teams' standings. It is hidden in a cup without teams. */
export function createTeams() {
  const list = h("ol", { class: "cup-teams", "aria-label": "Teams" });
  const rule = h("p", { class: "soft" }, "A team scores the average of its members who raced the round.");
  const element = h("section", { class: "panel" }, h("header", null, h("h2", null, "Teams"), rule), list);

  /** @param {CupView} view */
  function update({ cup, teams }) {
    element.hidden = teams.length === 0;
    const most = Math.max(1, ...teams.map(({ points }) => points));
    const scored = hasResults(cup);
    const rows = teams.map((team) => ({
      ...team,
      key: String(team.team),
      share: scored ? team.points / most : 1,
      scored,
    }));
    syncList(list, rows, drawTeam);
  }

  return { element, update };
}

/** @param {TeamStanding & { share: number, scored: boolean }} standing */
function drawTeam({ team, name, place, points, memberCount, share, scored }) {
  return h(
    "li",
    { "data-racer": teamColour(team), "--share": share },
    scored && placeMark(place),
    h("div", null, h("bdi", { class: "clip" }, name), h("small", null, plural(memberCount, "member"))),
    scored && h("b", null, points.toFixed(1), h("span", { class: "visually-hidden" }, " points")),
  );
}
