/** @import { BoardPage, Game, RaceRecord, Standing } from "../net/types.js" */
/** @import { Stretch } from "./summary.js" */

import { withInvite } from "../app/identity.js";
import { dailyPath } from "../app/paths.js";
import { api } from "../net/api.js";
import { fullURL } from "../state/site.js";
import { formatCount, ordinal } from "../text/format.js";
import { copy } from "../ui/clipboard.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { shareOrCopy } from "../ui/share.js";
import { shareText, stretchesOf } from "./summary.js";

/** @type {[Stretch, string][]} */
const KEY = [
  ["clean", "Cleared first go"],
  ["retraced", "Went back"],
  ["unreached", "Not reached"],
];

/**
 * The parts of a finished attempt: its rank, its picture and the button that shares them. All is gathered
 * beforehand, because a browser copies only during the press itself.
 * @param {{ game: Game, day: string, raceId: string, standing: Standing }} attempt
 */
export function createShare({ game, day, raceId, standing }) {
  /** @type {Stretch[]} */
  let stretches = [];
  /** @type {{ rank: number, size: number } | null} */
  let position = null;
  const rank = h("span", null, standing.unranked ? "–" : "…");
  const strip = h("div", { class: "daily-picture" });

  api("GET", `/races/${raceId}`).then(
    (/** @type {RaceRecord} */ { runs }) => {
      if (!runs) return;
      stretches = stretchesOf(runs.find(({ playerId }) => playerId === standing.playerId)?.moves ?? []);
      fill(strip, picture(stretches));
    },
    // The result can be shared without its picture.
    () => strip.remove(),
  );

  function share() {
    const url = withInvite(fullURL(dailyPath(game.id)));
    const text = shareText({ game: game.id, gameName: game.name, day, standing, stretches, position, url });
    // A desktop's share sheet seldom offers to copy, which is what people there want.
    if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(text, "Result");
    return shareOrCopy({ text }, "Result");
  }

  return {
    rank,
    strip,
    button: button("primary large", share, icon("share"), "Share result"),
    /** @param {BoardPage} page The day's board, with this player pinned. */
    onPage({ pinned, size }) {
      position = pinned && { rank: pinned.rank, size };
      if (pinned) fill(rank, ordinal(pinned.rank), " ", h("small", null, `of ${formatCount(size)}`));
    },
  };
}

/** @param {Stretch[]} stretches */
function picture(stretches) {
  const used = KEY.filter(([kind]) => stretches.includes(kind));
  const counts = used.map(
    ([kind, text]) => `${stretches.filter((each) => each === kind).length} ${text.toLowerCase()}`,
  );
  const label = `The run in ${stretches.length} stretches: ${counts.join(", ")}`;
  return [
    h(
      "div",
      { class: "daily-strip", role: "img", "aria-label": label },
      stretches.map((kind, i) => h("i", { "data-stretch": kind, "--order": i })),
    ),
    h(
      "p",
      { class: "daily-key", "aria-hidden": true },
      used.map(([kind, text]) => h("span", null, h("i", { "data-stretch": kind }), text)),
    ),
  ];
}
