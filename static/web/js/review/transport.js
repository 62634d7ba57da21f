/** @import { Replay } from "./replay.js" */

import { formatClock } from "../text/format.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon, strokeIcon } from "../ui/icons.js";
import { SPEEDS } from "./replay.js";

const PAUSE = "M8 5v14m8-14v14";

/**
 * Play, step, the jumps between mistakes, speed and the clock.
 * @param {Replay} replay
 */
export function createTransport(replay) {
  /** @type {(label: string, keys: string, shape: string, press: () => void) => HTMLElement} */
  const control = (label, keys, shape, press) => {
    const element = button("square", press, strokeIcon(shape));
    element.title = `${label} (${keys})`;
    element.setAttribute("aria-label", label);
    return element;
  };
  const earlier = control("Previous mistake", "Shift+←", "m11 6-6 6 6 6M17 5v9m0 4.5v.01", () =>
    replay.skipToMistake(-1),
  );
  const back = control("Previous move", "←", "m15 5-7 7 7 7", () => replay.step(-1));
  const play = control("Play", "Space", PAUSE, () => replay.togglePlaying());
  const forward = control("Next move", "→", "m9 5 7 7-7 7", () => replay.step(1));
  const later = control("Next mistake", "Shift+→", "m13 6 6 6-6 6M7 5v9m0 4.5v.01", () =>
    replay.skipToMistake(1),
  );
  const speed = button("square speed", () =>
    replay.setSpeed(SPEEDS[(SPEEDS.indexOf(replay.speed) + 1) % SPEEDS.length]),
  );
  const clock = h("b");
  play.classList.add("solid", "play");
  speed.title = "Speed (+ and −)";

  return {
    element: h(
      "div",
      { class: "transport", role: "group", "aria-label": "Replay controls" },
      h("p", { class: "transport-clock" }, clock, ` / ${formatClock(replay.scale.endMs)}`),
      earlier,
      back,
      play,
      forward,
      later,
      speed,
      h(
        "p",
        { class: "transport-keys" },
        h("kbd", null, "←"),
        h("kbd", null, "→"),
        "step",
        h("kbd", null, "Space"),
        "play",
      ),
    ),

    render() {
      const label = replay.playing ? "Pause" : "Play";
      if (play.dataset.does !== label) {
        play.dataset.does = label;
        play.title = `${label} (Space)`;
        play.setAttribute("aria-label", label);
        fill(play, replay.playing ? strokeIcon(PAUSE) : icon("play"));
      }
      earlier.setAttribute("aria-disabled", String(!replay.nearestMistake(-1)));
      later.setAttribute("aria-disabled", String(!replay.nearestMistake(1)));
      back.setAttribute(
        "aria-disabled",
        String(replay.seq === 0 && replay.atMs === 0 && replay.continued === null),
      );
      forward.setAttribute("aria-disabled", String(replay.ended));
      speed.setAttribute("aria-label", `Speed ${replay.speed}×`);
      setText(speed, `${replay.speed}×`);
      setText(clock, formatClock(replay.atMs));
    },
  };
}
