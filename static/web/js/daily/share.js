/** @import { BoardPage } from "../boards/types.js" */
/** @import { RaceRecord, Standing } from "../types.js" */
/** @import { Stretch } from "./summary.js" */
import { api } from "../api.js";
import { copy } from "../clipboard.js";
import { button } from "../controls.js";
import { fill, h, setText } from "../dom.js";
import { icon } from "../icons.js";
import { formatRank, shareText, stretchesOf } from "./summary.js";

/**
 * The parts of a finished attempt: its rank, its picture and the button that shares them. All is gathered
 * beforehand, because a browser copies only during the press itself.
 * @param {{ gameName: string, day: string, raceId: string, standing: Standing }} attempt
 */
export function createShare({ gameName, day, raceId, standing }) {
  /** @type {Stretch[]} */
  let stretches = [];
  /** @type {{ rank: number, size: number } | null} */
  let position = null;
  const rank = h("span", null, standing.unranked ? "Unranked" : "…");
  const strip = h("div", { class: "daily-strip" });

  api("GET", `/races/${raceId}`).then(
    (/** @type {RaceRecord} */ { runs }) => {
      if (!runs) return;
      stretches = stretchesOf(runs.find(({ playerId }) => playerId === standing.playerId)?.moves ?? []);
      const count = (/** @type {Stretch} */ kind) => stretches.filter((each) => each === kind).length;
      strip.title = `The run in ${stretches.length} stretches: ${count("clean")} played once, ${count("retraced")} played again, ${count("unreached")} not finished`;
      strip.setAttribute("role", "img");
      strip.setAttribute("aria-label", strip.title);
      fill(
        strip,
        stretches.map((stretch, i) => h("i", { "data-stretch": stretch, "--order": i })),
      );
    },
    // The result can be shared without its picture.
    () => strip.remove(),
  );

  function share() {
    const text = shareText({ gameName, day, standing, stretches, position, url: `${location.origin}/daily` });
    // A desktop's share sheet seldom offers to copy, which is what people there want.
    if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(text, "Result");
    return navigator.share({ text }).catch((error) => {
      if (error.name !== "AbortError") copy(text, "Result");
    });
  }

  return {
    rank,
    strip,
    button: button("primary large", share, icon("share"), "Share result"),
    /** @param {BoardPage} page The day's board, with this player pinned. */
    onPage({ pinned, size }) {
      position = pinned && { rank: pinned.rank, size };
      if (position) setText(rank, formatRank(position));
    },
  };
}
