// The way to the report dialog, whose code is fetched on need.
/** @import { Person } from "../net/types.js" */

import { profilePath } from "../app/paths.js";
import { explain } from "../net/api.js";
import { getPref } from "../state/prefs.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { displayName } from "../ui/people.js";
import { toast } from "../ui/toast.js";

/**
 * Someone who can be reported, and what for.
 * @typedef {object} Subject
 * @property {string} playerId
 * @property {string} name
 * @property {string | null} [raceId] The run on screen.
 * @property {{ roomCode: string, lineId: number, text: string }} [line] The line of chat on screen.
 */

/** @type {() => Promise<{ openReport(subjects: Subject[]): void }>} */
let load;

/** @param {typeof load} loader */
export function provideReportDialog(loader) {
  load = loader;
}

/** @param {Subject[]} subjects With several, the dialog asks which. */
export function showReport(subjects) {
  load().then(
    ({ openReport }) => openReport(subjects),
    (error) => toast(explain(error)),
  );
}

/**
 * The one quiet button under a list of people.
 * @param {() => Subject[]} subjects
 */
export function reportButton(subjects) {
  const element = button("quiet small report-button", () => showReport(subjects()), icon("flag"), "Report");
  element.setAttribute("aria-haspopup", "dialog");
  return element;
}

/**
 * The same for a race's standings, if they have another person.
 * @param {{ raceId: string, standings: Person[] }} race
 */
export function reportRacerButton({ raceId, standings }) {
  const [me] = getPref("playingAs");
  const subjects = standings
    .filter((racer) => racer.playerId !== me && !("ghost" in racer) && profilePath(racer))
    .map((racer) => ({ playerId: racer.playerId, name: displayName(racer, standings), raceId }));
  return subjects.length > 0 && reportButton(() => subjects);
}
