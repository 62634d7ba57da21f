/** @import { Child } from "../ui/dom.js" */
/** @import { Settings, Visit } from "../net/types.js" */

import { request } from "../net/request.js";
import { DIFFICULTIES, isRunning } from "../text/describe.js";
import { formatLimit, plural } from "../text/format.js";
import { button, form, segmented, select, textInput, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { createGamePicker } from "../ui/game-picker.js";
import { hasStandIn } from "./host-powers.js";

const TIME_LIMITS = [30, 60, 120, 180, 300, 600, 900, 1800];
const TARGETS = [0, 1, 2, 3, 5, 7, 10, 15, 25];
const FINISH_WINDOWS = [10, 20, 30, 60, 120, 180, 300, 600, 900];

/** @type {Record<"locked" | "hostStarts", [label: string, help: string]>} The settings that can change in a race. */
export const SWITCHES = {
  locked: ["Locked", "Newcomers can only watch"],
  hostStarts: ["Host starts", "No race begins until you start it"],
};

/**
 * The host's settings. Only what was changed is sent, because some changes clear readiness or the series.
 * @param {Visit} visit
 */
export function openSettings({ session, games }) {
  const { room } = session;
  if (!room) return;
  /** @type {Partial<Settings>} */
  const changes = {};
  const seriesWarning = h(
    "p",
    { class: "note warn", hidden: true },
    "Saving this starts a new series, and clears the score so far.",
  );

  /** @type {<K extends keyof Settings>(name: K) => (value: Settings[K]) => void} */
  const change = (name) => (value) => {
    if (value === (room[name] ?? "")) delete changes[name];
    else changes[name] = value;
    seriesWarning.hidden = !("firstTo" in changes) || !session.room?.series.raceCount;
    if (name === "timeLimitS") drawFinishWindow();
  };

  const finishWindow = h("div", { class: "settings-window" });

  // The window cannot outlast the time limit, and what is saved must be what the list shows.
  function drawFinishWindow() {
    const limit = changes.timeLimitS ?? room?.timeLimitS;
    if (!limit || !room?.finishWindowS) return;
    const shown = Math.min(changes.finishWindowS ?? room.finishWindowS, limit);
    if ("finishWindowS" in changes || (limit > room.finishWindowS && room.finishWindowS === room.timeLimitS))
      changes.finishWindowS = shown;
    const values = [...new Set([...FINISH_WINDOWS.filter((s) => s < limit), shown, limit])].sort(
      (a, b) => a - b,
    );
    const label = "Time to finish after the first clear";
    const list = select(
      label,
      values.map((s) => [String(s), s === limit ? "Until the time limit" : formatLimit(s)]),
      String(shown),
      (s) => (changes.finishWindowS = Number(s)),
    );
    fill(finishWindow, field(label, list));
  }

  drawFinishWindow();

  /** @type {(name: "title" | "dealCode", label: string, props: object) => HTMLElement} */
  const text = (name, label, props) => {
    const input = textInput(label, { value: room[name], ...props });
    input.addEventListener("input", () => change(name)(input.value.trim()));
    return field(label, input);
  };

  /** @type {(name: "timeLimitS" | "firstTo", label: string, usual: number[], say: (n: number) => string) => HTMLElement} */
  const number = (name, label, usual, say) => {
    const values = [...new Set([...usual, room[name] ?? usual[0]])].sort((a, b) => a - b);
    return field(
      label,
      select(
        label,
        values.map((n) => [String(n), say(n)]),
        String(room[name]),
        (n) => change(name)(Number(n)),
      ),
    );
  };

  async function save() {
    const names = /** @type {(keyof Settings)[]} */ (Object.keys(changes));
    if (names.length > 0) {
      await request(session, { type: "settings", ...changes }, (now) =>
        names.some((name) => now[name] !== room?.[name]),
      );
    }
    dialog.close();
  }

  const seats = textInput("Seats", { type: "number", min: 1, max: 100, required: true, value: room.seats });
  seats.addEventListener("input", () => change("seats")(seats.valueAsNumber));
  const startsWarning = h("p", { class: "note warn", hidden: true }, "Saving this removes the later starts.");
  const rated = toggle("Rated", "Needs two people. No hints, and watchers see no cards", room.rated, (on) => {
    changes.rated = on;
    startsWarning.hidden = !on || !session.room?.members.some(({ startDelayS }) => startDelayS);
  });

  // The server lets `rated` follow `public` unless it is named, and what is saved must be what the switches show.
  /** @param {boolean} on */
  function publish(on) {
    change("public")(on);
    changes.rated ??= room?.rated;
  }

  const between = h(
    "fieldset",
    { class: "settings-race", disabled: isRunning(room), "aria-label": "The next race" },
    field("Game", createGamePicker(games, room.game, change("game")).element),
    field(
      "Difficulty",
      segmented(
        "Difficulty",
        DIFFICULTIES,
        room.difficulty,
        /** @type {(value: string) => void} */ (change("difficulty")),
      ),
    ),
    h(
      "div",
      { class: "settings-numbers" },
      number("timeLimitS", "Time limit", TIME_LIMITS, formatLimit),
      field("Seats", seats),
      number("firstTo", "First to", TARGETS, (n) => (n ? plural(n, "win") : "No end")),
    ),
    seriesWarning,
    finishWindow,
    text("dealCode", "Deal code", { placeholder: "Leave empty for a fresh deal", spellcheck: "false" }),
    toggle("Public", "Listed on the home page for anyone to join", room.public, publish),
    rated,
    startsWarning,
  );

  const dialog = openDialog(
    "Room settings",
    form(
      "settings",
      save,
      text("title", "Room title", {
        placeholder: hasStandIn(room) ? "Only the owner can set it" : "Optional",
        disabled: hasStandIn(room),
      }),
      isRunning(room) &&
        h("p", { class: "note" }, "The next race’s terms cannot change until this one is over."),
      between,
      toggle(...SWITCHES.locked, room.locked, change("locked")),
      toggle(...SWITCHES.hostStarts, Boolean(room.hostStarts), change("hostStarts")),
      chatField(room, change("chat")),
      h(
        "div",
        { class: "dialog-actions" },
        button("", () => dialog.close(), "Cancel"),
        h("button", { class: "button primary" }, "Save"),
      ),
    ),
  );
  dialog.classList.add("wide");
}

/**
 * @param {Settings} room
 * @param {(mode: Settings["chat"]) => void} onChoose
 */
export function chatField({ chat = "on" }, onChoose) {
  /** @type {[string, string][]} */
  const modes = [
    ["on", "On"],
    ["reactions", "Reactions"],
    ["off", "Off"],
  ];
  return field("Chat", segmented("Chat", modes, chat, /** @type {(value: string) => void} */ (onChoose)));
}

/**
 * The control carries its own accessible name, so the caption is for the eye only.
 * @param {string} caption
 * @param {Child} control
 */
function field(caption, control) {
  return h("div", { class: "field" }, h("span", { "aria-hidden": true }, caption), control);
}
