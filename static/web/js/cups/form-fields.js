// The fields of a cup's form: the few that everyone sets, and the rest.
/** @import { Game } from "../net/types.js" */
/** @import { Controls } from "./form-controls.js" */
import { DIFFICULTIES } from "../text/describe.js";
import { formatLimit, plural } from "../text/format.js";
import { segmented, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameSelect } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";
import { isKnockout, isScheduled, MOST_ROUNDS, mostHours, roundsOf } from "./draft.js";
import { field } from "./form-controls.js";

const OPEN_HOURS = [1, 3, 24, 72, 168, 336, 720, 0];
const TIME_LIMITS = [60, 120, 180, 300, 600, 900, 1800];
const BREAKS = [10, 20, 30, 60, 120, 300, 600];
const FINISH_WINDOWS = [10, 20, 30, 60, 120, 300];
const SEATS = [4, 8, 16, 32, 64, 100];
const TEAM_COUNTS = [0, 2, 3, 4, 5, 6, 7, 8];

/** @param {Controls} controls */
export function paceField({ draft, set }) {
  /** @type {(symbol: "people" | "clock", name: string, help: string) => HTMLElement} */
  const option = (symbol, name, help) =>
    h("span", null, h("b", null, icon(symbol), name), " ", h("small", null, help));
  const paces = segmented(
    "Pace",
    [
      ["live", option("people", "Live", "Everyone races together, round after round")],
      ["anytime", option("clock", "Any time", "Everyone plays the same deals when it suits")],
    ],
    draft.pace,
    (pace) => set({ pace }),
  );
  paces.classList.add("cup-paces");
  return paces;
}

/** @param {Controls} controls */
export function whenFields({ draft, part, either, text, number }) {
  const live = () => draft.pace === "live";
  const moment = { type: "datetime-local", required: true };
  /** @type {(hours: number) => string} */
  const length = (hours) =>
    !hours ? "On a date" : `After ${hours < 24 ? plural(hours, "hour") : plural(hours / 24, "day")}`;
  return [
    part(
      () => [live(), live() && draft.repeat !== ""],
      () =>
        !live()
          ? either("scheduled", "Opens", "Now", "At a set time")
          : !draft.repeat && either("scheduled", "Starts", "When I say", "At a set time"),
    ),
    part(
      () => isScheduled(draft),
      () => isScheduled(draft) && text("start", "Start, in your time", moment),
    ),
    part(
      () => [live(), draft.repeat],
      () => {
        const most = mostHours(draft);
        const lengths = OPEN_HOURS.filter((hours) => hours <= most);
        return !live() && number("openHours", "Closes", lengths, length, Math.min(draft.openHours, most));
      },
    ),
    part(
      () => [live(), draft.openHours === 0],
      () => !live() && draft.openHours === 0 && text("end", "End, in your time", moment),
    ),
  ];
}

/**
 * @param {Controls} controls
 * @param {Game[]} games
 */
export function roundFields({ draft, set, part, number }, games) {
  const counts = Array.from({ length: MOST_ROUNDS }, (_, i) => i + 1);

  /** @type {(i: number, name: "game" | "difficulty") => (value: string) => void} */
  const change = (i, name) => (value) => {
    const rounds = [...roundsOf(draft), ...draft.rounds.slice(draft.roundCount)];
    rounds[i][name] = value;
    set({ rounds });
  };

  const rows = () =>
    roundsOf(draft).map(({ game, difficulty }, i) =>
      h(
        "li",
        null,
        h("b", { "aria-hidden": true }, i + 1),
        gameSelect(`Game of round ${i + 1}`, games, game, change(i, "game")),
        select(`Difficulty of round ${i + 1}`, DIFFICULTIES, difficulty, change(i, "difficulty")),
      ),
    );
  return [
    number("roundCount", "Rounds", counts, (n) => plural(n, "round")),
    part(
      () => draft.roundCount,
      () => h("ol", { class: "cup-form-rounds" }, rows()),
    ),
  ];
}

/** @param {Controls} controls */
export function furtherFields(controls) {
  const { draft, set, part, toggle, choice, number } = controls;
  const live = () => draft.pace === "live";
  const description = h(
    "textarea",
    { class: "input", rows: 3, "aria-label": "Description" },
    draft.description,
  );
  description.addEventListener("input", () => set({ description: description.value }));
  return [
    field("Description", description),
    toggle("public", "Public", "Listed on the home page for anyone to enter"),
    part(live, () => live() && toggle("knockout", "Knockout", "The last third drop out each round")),
    ...teamFields(controls),
    choice("repeat", "Repeats", [
      ["", "Never"],
      ["daily", "Every day"],
      ["weekly", "Every week"],
    ]),
    part(
      () => draft.repeat !== "",
      () =>
        draft.repeat !== "" && [
          choice("timeZone", "Keeps to the clocks of", zones(draft.timeZone)),
          h(
            "p",
            { class: "note" },
            "One link always leads to the next cup, and a season table adds them up.",
          ),
        ],
    ),
    number("timeLimitS", "Time limit of a round", TIME_LIMITS, formatLimit),
    part(
      live,
      () =>
        live() && [
          number("finishWindowS", "Time to finish after the first clear", FINISH_WINDOWS, formatLimit),
          number("breakS", "Break between rounds", BREAKS, formatLimit),
          number("seats", "Seats", SEATS, String),
          toggle("hostStarts", "I start each round", "Otherwise they follow by themselves"),
          toggle("rated", "Rated", "Rounds move ratings. No hints, and watchers see no cards"),
        ],
    ),
  ];
}

/** @param {Controls} controls */
function teamFields({ draft, set, part, number, either }) {
  const count = () => (isKnockout(draft) ? 0 : draft.teamCount);

  /** @param {number} i */
  function nameInput(i) {
    const input = textInput(`Name of team ${i + 1}`, {
      value: draft.teamNames[i],
      placeholder: `Team ${i + 1}`,
    });
    input.addEventListener("input", () =>
      set({ teamNames: Object.assign([...draft.teamNames], { [i]: input.value }) }),
    );
    return input;
  }

  return [
    part(
      () => isKnockout(draft),
      () =>
        !isKnockout(draft) &&
        number("teamCount", "Teams", TEAM_COUNTS, (n) => (n ? plural(n, "team") : "None")),
    ),
    part(
      count,
      () =>
        count() > 0 && [
          h(
            "div",
            { class: "cup-form-teams" },
            Array.from({ length: count() }, (_, i) => nameInput(i)),
          ),
          either("balanceTeams", "Who is on which", "They choose", "By rating"),
        ],
    ),
  ];
}

/**
 * @param {string} chosen A browser's list lacks some names, such as UTC.
 * @returns {[string, string][]}
 */
function zones(chosen) {
  const names = new Set([...Intl.supportedValuesOf("timeZone"), "UTC", chosen]);
  return [...names].sort().map((name) => [name, name.replaceAll("_", " ")]);
}
