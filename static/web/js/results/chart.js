/** @import { RoomSession } from "../net/session.js" */
/** @import { RaceRecord, View } from "../net/types.js" */
import { api } from "../net/api.js";
import { GHOST_ID } from "../table/ghost.js";
import { capitalise, formatClock } from "../text/format.js";
import { countOf, unitOf } from "../text/tally.js";
import { button } from "../ui/controls.js";
import { fill, h, svg } from "../ui/dom.js";
import { displayName, racerColour } from "../ui/people.js";
import { textScale } from "../ui/text-scale.js";
import { curves, DECK, timeTicks } from "./curves.js";

/** Only the leaders and I get a colour and a name; a larger field is drawn faintly behind. */
const NAMED = 8;
const MARGIN = { top: 10, right: 16, bottom: 24, left: 28 };
const PX_PER_TICK = 70;

/**
 * Every racer's progress against the clock.
 * @param {RoomSession} session
 * @param {string} raceId
 * @returns {View}
 */
export function createChart(session, raceId) {
  const racers = [...(session.room?.race?.racers ?? []), { playerId: GHOST_ID }];
  const game = session.result?.game ?? "";
  const plot = h("div", { class: "chart-plot" });
  const legend = h("ul", { class: "chart-legend", translate: "no", "aria-label": "Key" });
  /** @type {ReturnType<typeof curves>} */
  let lines = [];

  /** @type {(playerId: string, rank: number) => number | null} */
  const colourOf = (playerId, rank) =>
    rank < NAMED || playerId === session.me ? racerColour(playerId, racers) : null;

  async function load() {
    fill(plot, h("p", { class: "soft" }, "Drawing the race…"));
    try {
      /** @type {RaceRecord} */
      const record = await api("GET", `/races/${raceId}`);
      lines = [...curves(record), ...(await ghostCurve(record))];
      fill(
        legend,
        lines.map(({ standing }, rank) => {
          const colour = colourOf(standing.playerId, rank);
          const name =
            standing.playerId === GHOST_ID ? standing.name : displayName(standing, record.standings);
          return (
            colour !== null &&
            h("li", { "data-racer": colour }, standing.playerId === session.me ? `${name} (you)` : name)
          );
        }),
      );
      draw();
    } catch {
      fill(plot, h("p", { class: "soft" }, "The chart did not load."), button("small", load, "Try again"));
    }
  }

  // Drawn in pixels rather than scaled, so that its labels stay one size on every screen.
  function draw() {
    const { clientWidth: width, clientHeight: height } = plot;
    if (lines.length === 0 || width === 0) return;
    const span = Math.max(1000, ...lines.map(({ points }) => points[points.length - 1][0]));
    const [left, right, bottom] = [MARGIN.left, MARGIN.right, MARGIN.bottom].map((px) => px * textScale());
    /** @param {number} ms */
    const x = (ms) => (left + (ms / span) * (width - left - right)).toFixed(1);
    /** @param {number} cleared */
    const y = (cleared) => (MARGIN.top + (1 - cleared / DECK) * (height - MARGIN.top - bottom)).toFixed(1);

    const levels = [0, 10, 20, 30, 40, DECK].flatMap((cleared) => [
      svg("path", { class: cleared === DECK ? "finish" : "grid", d: `M${x(0)} ${y(cleared)}H${x(span)}` }),
      svg("text", { x: left - 8, y: y(cleared), dy: "0.35em", "text-anchor": "end" }, countOf(game, cleared)),
    ]);
    const times = timeTicks(span, width / PX_PER_TICK / textScale()).map((ms) =>
      svg("text", { x: x(ms), y: height - 4, "text-anchor": "middle" }, formatClock(ms)),
    );
    const paths = lines.map(({ standing, points }, rank) => {
      const colour = colourOf(standing.playerId, rank);
      const [endMs, endCleared] = points[points.length - 1];
      return svg(
        "g",
        { class: standing.playerId === session.me ? "run mine" : "run", "data-racer": colour },
        svg("title", null, standing.name),
        svg("path", { d: `M${points.map(([ms, cleared]) => `${x(ms)} ${y(cleared)}`).join("L")}` }),
        colour !== null && svg("circle", { cx: x(endMs), cy: y(endCleared), r: 5 }),
      );
    });
    // The last drawn lies on top: mine, then the winner's, and so on down.
    const mine = lines.findIndex(({ standing }) => standing.playerId === session.me);
    if (mine > 0) paths.unshift(...paths.splice(mine, 1));
    const label = `Chart of the ${unitOf(game)}s that each racer had cleared over time`;
    fill(
      plot,
      svg("svg", { width, height, role: "img", "aria-label": label }, levels, times, paths.reverse()),
    );
  }

  const resizing = new ResizeObserver(draw);
  resizing.observe(plot);
  load();
  const header = h(
    "header",
    null,
    h("h2", null, "How it went"),
    h("p", { class: "soft" }, `${capitalise(unitOf(game))}s cleared over time`),
  );
  return {
    element: h("section", { class: "chart felt on-felt" }, header, plot, legend),
    destroy: () => resizing.disconnect(),
  };
}

/**
 * The run that was raced against, if there was one and its moves are still kept.
 * @param {RaceRecord} record
 */
async function ghostCurve({ ghost }) {
  /** @type {RaceRecord | null | undefined} */
  const source = ghost && (await api("GET", `/races/${ghost.raceId}`).catch(() => null));
  if (!ghost || !source?.runs) return [];
  return curves(source)
    .filter(({ standing }) => standing.playerId === ghost.playerId)
    .map(({ standing, points }) => ({
      standing: { ...standing, playerId: GHOST_ID, name: `${ghost.name} (ghost)` },
      points,
    }));
}
