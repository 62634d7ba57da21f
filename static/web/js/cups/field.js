/** @import { CupFeed } from "./feed.js" */
/** @import { Cup } from "./types.js" */
import { formatCount, plural } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { createPager } from "./pager.js";
import { nameTag, teamName, withPeople } from "./people.js";
import { hasResults } from "./progress.js";
import { isOver } from "./summary.js";
import { createCupTable } from "./table.js";

/**
 * Who is in, which turns into the table with the first result.
 * @param {CupFeed} feed
 */
export function createField(feed) {
  const [title, count, rule] = [h("h2"), h("p", { class: "soft" }), h("p", { class: "note" })];
  const entrants = h("ul", { class: "cup-entrants", "aria-label": "Entrants" });
  const why = h("p");
  const nobody = h("div", { class: "ladder-empty" }, icon("people"), why);
  const table = createCupTable();
  const pager = createPager((cursor) => feed.follow(cursor));
  const element = h(
    "section",
    { class: "panel cup-field", tabindex: -1 },
    h("header", null, title, count),
    entrants,
    nobody,
    table.element,
    pager.element,
    rule,
  );

  function update() {
    const { view, cup, you, me } = feed;
    const scored = hasResults(cup);
    element.hidden = cup.duel;
    setText(
      title,
      (scored ? ["Cup table", "Final table"] : ["Who is in", "Who entered"])[Number(isOver(cup))],
    );
    setText(count, headcount(cup));
    setText(why, isOver(cup) ? "Nobody entered." : "Nobody yet. Enter, and send the link round.");
    setText(rule, scoring(cup));
    nobody.hidden = view.size > 0;
    table.element.hidden = !scored;
    entrants.hidden = scored || view.size === 0;
    const rows = withPeople(scored ? [] : view.standings).map(({ key, person, team, disqualified }) => {
      return { key, person, team, disqualified, named: cup.teams[team ?? -1], mine: key === me };
    });
    syncList(entrants, rows, ({ person, team, named, disqualified, mine }) =>
      h(
        "li",
        { "aria-current": mine ? "true" : null },
        nameTag(person),
        disqualified
          ? h("small", null, "Disqualified")
          : team !== null && h("small", null, teamName(team, named)),
      ),
    );
    if (scored) table.update(view, you);
    pager.update(view);
  }

  return { element, update };
}

/** @param {Cup} cup */
function headcount({ entrantCount, seats, entriesOpen }) {
  const nearlyFull = entriesOpen && entrantCount >= seats * 0.8;
  if (nearlyFull) return `${formatCount(entrantCount)} of ${plural(seats, "place")} taken`;
  return entrantCount > 0 ? plural(entrantCount, "racer") : "";
}

/** @param {Cup} cup */
function scoring(cup) {
  const replays = cup.pace === "live" || isOver(cup) ? "" : " once you have played that round";
  return [
    cup.format === "knockout" && "The last third drop out each round.",
    "A point for each racer you beat in a round, and one for clearing. Ties go to more clears, then to less time.",
    hasResults(cup) && `A score opens its replay${replays}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
