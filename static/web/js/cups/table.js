/** @import { Cup, CupView, Round, RoundResult, You } from "./types.js" */
import { outcome } from "../results/verdict.js";
import { findGame } from "../text/describe.js";
import { ordinal, plural } from "../text/format.js";
import { h } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { racerColour } from "../ui/people.js";
import { nameTag, placeMark, teamName, withPeople } from "./people.js";
import { isUnsealed } from "./progress.js";
import { isPlaced } from "./summary.js";

/** With more rounds than this, the table needs the page's whole width, and narrower columns. */
export const MANY_ROUNDS = 8;

/** @typedef {ReturnType<typeof tableRows>[number]} Row */
/** @typedef {ReturnType<typeof cellOf>} Cell */

/** Players by rounds. The rounds scroll sideways between the names and the totals. */
export function createCupTable() {
  const [head, body] = [h("thead"), h("tbody")];
  const table = h("table", { "aria-label": "Standings" }, head, body);
  const props = { class: "cup-table slides", role: "group", "aria-label": "Standings by round", tabindex: 0 };
  const element = h("div", props, table);
  let latest = 0;

  // A phone shows no scrollbar at rest, so the stylesheet needs to know on which side there is more.
  function markOverflow() {
    const { scrollLeft, scrollWidth, clientWidth } = element;
    element.classList.toggle("more-before", scrollLeft > 1);
    element.classList.toggle("more-after", scrollLeft + clientWidth < scrollWidth - 1);
  }

  element.addEventListener("scroll", markOverflow);
  new ResizeObserver(markOverflow).observe(element);

  /**
   * @param {CupView} view
   * @param {You} you
   */
  function update(view, you) {
    const { rounds, pace } = view.cup;
    element.toggleAttribute("data-many", rounds.length > MANY_ROUNDS);
    const columns = rounds.map(({ number, game, state, void: voided }) => {
      return { number, game, voided, current: pace === "live" && state === "running" };
    });
    syncList(head, [{ key: "head", columns }], () =>
      h(
        "tr",
        null,
        h("th", { scope: "col", class: "cup-racer" }, "Racer"),
        columns.map(({ number, game, voided, current }) => {
          const label = `Round ${number}, ${findGame(game).name}${voided ? ", void" : ""}`;
          const marks = { "data-void": voided, "data-current": current };
          return h("th", { scope: "col", "aria-label": label, title: label, ...marks }, `R${number}`);
        }),
        h("th", { scope: "col", class: "cup-total" }, "Points"),
      ),
    );
    drawRows(body, tableRows(view, you));
    if (pace === "live") reveal(rounds.findLastIndex(({ racerCount }) => racerCount > 0) + 1);
  }

  /**
   * Brings a round into view as its results arrive.
   * @param {number} number
   */
  function reveal(number) {
    if (number === latest) return;
    latest = number;
    requestAnimationFrame(() => {
      const { cells } = head.rows[0];
      const totals = cells[cells.length - 1].getBoundingClientRect();
      element.scrollLeft += Math.max(0, cells[number].getBoundingClientRect().right - totals.left);
    });
  }

  return { element, update };
}

/**
 * The page's rows, and the viewer's own before or after them if it is on another page.
 * @param {CupView} view
 * @param {You} you
 */
export function tableRows({ cup, standings }, you) {
  const mine = you.standing;
  const apart = mine && !standings.includes(mine);
  const above = apart && mine.place < (standings[0]?.place ?? 0);
  const rows = !apart ? standings : above ? [mine, ...standings] : [...standings, mine];
  const most = Math.max(1, ...rows.map(({ points }) => points));
  return withPeople(rows).map(({ key, person, place, points, team, outAfter, disqualified, rounds }) => ({
    key,
    person,
    points,
    place: isPlaced({ disqualified, rounds }) ? place : null,
    share: Math.round((100 * points) / most) / 100,
    team: team === null ? null : { index: team, name: cup.teams[team] },
    out: disqualified ? "Disqualified" : outAfter ? `Out in round ${outAfter}` : "",
    mine: key === mine?.player.id,
    cells: cup.rounds.map((round, i) => cellOf(cup, you, round, rounds[i], outAfter)),
  }));
}

/**
 * @param {Cup} cup
 * @param {You} you
 * @param {Round} round
 * @param {RoundResult | null} result
 * @param {number | null} outAfter
 */
function cellOf(cup, you, round, result, outAfter) {
  if (!result) {
    const expected = !round.void && round.number <= (outAfter ?? round.number);
    return { missed: round.state === "finished" && expected };
  }
  const replay = isUnsealed(cup, you, round) ? result.raceId : null;
  return { result, replay, number: round.number, game: round.game, voided: round.void };
}

/**
 * One finish changes a score in most rows, so a row is kept and only its changed cells are drawn again.
 * @param {HTMLTableSectionElement} body
 * @param {Row[]} rows
 */
function drawRows(body, rows) {
  syncList(
    body,
    rows.map(({ key, mine, out }) => ({ key, mine, out })),
    ({ mine, out }) => h("tr", { "aria-current": mine ? "true" : null, "data-out": Boolean(out) }),
  );
  for (const [i, { cells, points, share, ...racer }] of rows.entries()) {
    const parts = [
      { key: "racer", from: racer, draw: () => drawRacer(racer) },
      ...cells.map((cell, n) => ({ key: `round ${n}`, from: cell, draw: () => drawCell(cell, racer.key) })),
      { key: "total", from: points, draw: () => h("td", { class: "cup-total" }, points) },
    ];
    syncList(body.rows[i], parts, ({ draw }) => draw());
    body.rows[i].cells[0].style.setProperty("--share", String(share));
  }
}

/** @param {Pick<Row, "person" | "place" | "team" | "out">} racer */
function drawRacer({ person, place, team, out }) {
  const notes = [team && teamName(team.index, team.name), out && h("span", null, out)].filter(Boolean);
  const [chip, name] = nameTag(person);
  const who = h("div", { class: "cup-who" }, name, notes.length > 0 && h("small", null, notes));
  return h(
    "th",
    { scope: "row", class: "cup-racer", "data-racer": racerColour(person.playerId) },
    h("div", null, placeMark(place), chip, who),
  );
}

/**
 * @param {Cell} cell
 * @param {string} playerId
 */
function drawCell({ missed, result, replay, number, game, voided }, playerId) {
  if (!result) return h("td", null, missed && h("span", { role: "img", "aria-label": "Missed" }, "–"));
  const { place, points } = result;
  const worth = voided ? "void" : plural(points, "point");
  const label = `Round ${number}: ${ordinal(place)}, ${outcome(result, game)}, ${worth}`;
  const props = {
    class: "cup-score",
    "data-medal": voided || points === 0 ? null : place,
    // A small score on a medal's colour would be read as a place.
    "data-plus": points > 0 && points < 100,
    "data-void": voided,
    title: label,
  };
  const href = `/races/${replay}?player=${playerId}`;
  return h(
    "td",
    null,
    replay
      ? h("a", { ...props, href, "aria-label": `${label}. Replay` }, points)
      : h("span", { ...props, role: "img", "aria-label": label }, points),
  );
}
