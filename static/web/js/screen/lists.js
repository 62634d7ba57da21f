/** @import { Person } from "../net/types.js" */
/** @import { Line, Listing } from "./types.js" */

import { formatCount } from "../text/format.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar } from "../ui/people.js";
import { racerName } from "../watch/racer-name.js";
import { fit } from "./fit.js";

/** The most people who are drawn as large chips, and then as name tags in three and in four columns. */
const CROWDS = [12, 48, 72];

/**
 * A listing, as tables side by side.
 * @param {Listing} listing
 * @param {Person[]} company Who takes which colour.
 */
export function listingTables({ label, columns: headings, unit, lines, more }, company) {
  const { columns, rows } = fit(lines.length);
  /** @param {string} text */
  const heading = (text) => h("th", { scope: "col" }, text);

  /** @param {Line} line */
  const row = (line) =>
    h(
      "tr",
      { "data-place": line.unplaced ? null : line.place, class: line.dim ? "dim" : null },
      h("td", null, line.unplaced ? "–" : line.place),
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "racer-name" },
          avatar(line, company),
          racerName(line.name),
          line.note && h("small", { class: "clip" }, line.note),
        ),
      ),
      headings.map((_, i) => h("td", { class: "cell" }, line.cells?.[i] ?? "–")),
      h("td", { class: "value" }, line.value),
    );

  const tables = Array.from({ length: columns }, (_, column) =>
    h(
      "table",
      { "aria-label": columns > 1 ? `${label}, part ${column + 1}` : label },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          ["Place", "Racer"].map((text) =>
            h("th", { scope: "col" }, h("span", { class: "visually-hidden" }, text)),
          ),
          headings.map(heading),
          heading(unit),
        ),
      ),
      h("tbody", null, lines.slice(column * rows, (column + 1) * rows).map(row)),
    ),
  );
  return h(
    "div",
    { class: "wall-list", "data-columns": columns, "--rows": rows, "--cells": headings.length },
    h("div", { class: "wall-tables" }, tables),
    more > 0 && h("p", { class: "soft" }, `and ${formatCount(more)} more`),
  );
}

/**
 * Those who are waiting for the start.
 * @param {(Person & { ready: boolean, away: boolean })[]} people
 * @param {Person[]} company
 */
export function peopleList(people, company) {
  if (people.length === 0) return h("p", { class: "wall-nobody" }, "Nobody is here yet");
  return h(
    "ul",
    {
      class: "wall-people",
      "aria-label": "Racers",
      "data-crowd": CROWDS.filter((most) => people.length > most).length,
    },
    people.map((person) =>
      h(
        "li",
        { class: person.away ? "dim" : null },
        avatar(person, company),
        h("span", { class: "racer-name" }, racerName(person.name)),
        person.ready && h("span", { class: "wall-ready", role: "img", "aria-label": "Ready" }, icon("check")),
        person.away && h("span", { class: "visually-hidden" }, "Not here"),
      ),
    ),
  );
}
