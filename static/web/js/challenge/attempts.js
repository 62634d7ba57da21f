/** @import { Attempt, ChallengeSheet } from "./types.js" */
import { api, explain } from "../net/api.js";
import { placed } from "../results/places.js";
import { outcome } from "../results/verdict.js";
import { plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar, displayName, renamed } from "../ui/people.js";
import { toast } from "../ui/toast.js";
import { caveatOf } from "./caveat.js";
import { marginOf } from "./margin.js";

const REFRESH_MS = 5000;

/**
 * Everyone who has raced a ghost, best first, with the ghost in its place among them.
 * @param {ChallengeSheet} first
 * @param {string} path of the challenge, under the API
 * @param {string | null} me
 */
export function createAttempts(first, path, me) {
  const { standing, raceId, game } = first.challenge;
  const tally = h("p", { class: "soft" });
  const list = h("ol", { class: "attempts", "aria-label": "Attempts" });
  const nobody = h(
    "p",
    { class: "attempts-empty soft" },
    "Nobody yet. Each player’s best attempt will appear here, unless it is too fast to be ranked.",
  );
  const more = button("small", showMore, "Show more");
  let sheet = first;
  let extended = false;
  /** @type {Map<string, string>} */
  let names = new Map();

  function render() {
    const { attempts, size, nextCursor } = sheet;
    const people = [
      standing,
      ...attempts.map(({ player }) => ({ playerId: player.id, name: player.name })),
    ].map((person) => renamed(person, names));
    // A replay shows the cards, so it is offered only to those who have seen them.
    const seen = people.some(({ playerId }) => playerId === me);
    const rows = placed(
      [null, ...attempts].map((attempt, i) => {
        const { bestLeft, timeMs } = attempt ?? standing;
        const name = displayName(people[i], people);
        return { key: attempt?.player.id ?? "ghost", attempt, name, seen, bestLeft, timeMs };
      }),
    );
    const beaten = rows.findIndex(({ attempt }) => !attempt);
    syncList(list, rows, drawRow);

    const atLeast = nextCursor !== null && beaten === attempts.length ? "at least " : "";
    const others = attempts.slice(0, beaten).filter(({ player }) => player.id !== standing.playerId).length;
    const none = beaten === 0 ? "unbeaten" : "nobody else has beaten it";
    const winners = others === 0 ? none : `${atLeast}${others} beat it`;
    setText(tally, size === 0 ? "" : `${plural(size, "player")} · ${winners}`);
    nobody.hidden = size > 0;
    more.hidden = nextCursor === null;
  }

  /** @param {{ attempt: Attempt | null, name: string, seen: boolean, place: number }} row */
  function drawRow({ attempt, name, seen, place }) {
    const playerId = attempt?.player.id ?? standing.playerId;
    const margin = attempt && marginOf(attempt, standing, game);
    const remark = [margin?.text ?? "The run to beat", caveatOf(attempt ?? first.challenge)]
      .filter(Boolean)
      .join(" · ");
    // Below the last attempt to have been fetched, the ghost's place is not known.
    const unplaced = !attempt && sheet.nextCursor !== null && place > sheet.attempts.length;
    const replay = {
      class: "button quiet small square",
      href: `/races/${attempt?.raceId ?? raceId}?player=${playerId}`,
      title: "Replay",
      "aria-label": `Replay ${name}’s ${attempt ? "attempt" : "run"}`,
    };
    return h(
      "li",
      { class: attempt ? null : "to-beat", "aria-current": attempt && playerId === me ? "true" : null },
      h("span", { class: "attempt-rank" }, unplaced ? "…" : place),
      avatar({ playerId, name, ghost: !attempt }),
      h(
        "span",
        { class: "attempt-who" },
        h("b", { class: "clip", translate: "no" }, name),
        h("small", { class: margin?.beat ? "beat" : null }, margin?.beat && icon("check"), remark),
      ),
      h("b", { class: "attempt-result" }, outcome({ ...standing, ...attempt }, game)),
      seen && h("a", replay, icon("play")),
    );
  }

  async function showMore() {
    const before = sheet;
    extended = true;
    try {
      /** @type {ChallengeSheet} */
      const next = await api("GET", `${path}?cursor=${encodeURIComponent(before.nextCursor ?? "")}`);
      const fresh = next.attempts.filter(
        ({ player }) => !before.attempts.some((a) => a.player.id === player.id),
      );
      sheet = { ...next, attempts: [...before.attempts, ...fresh] };
      render();
    } catch (error) {
      toast(explain(error));
    }
  }

  // Starting again from the top would take away the rows that someone is reading further down.
  const refreshing = setInterval(async () => {
    if (document.hidden || extended) return;
    const latest = await api("GET", path).catch(() => null);
    if (!latest || extended) return;
    sheet = latest;
    render();
  }, REFRESH_MS);
  render();

  return {
    element: h(
      "section",
      { class: "panel tried" },
      h("header", null, h("h2", null, "Who has tried"), tally),
      list,
      nobody,
      more,
    ),
    /** @param {Map<string, string>} present */
    rename(present) {
      names = present;
      render();
    },
    destroy: () => clearInterval(refreshing),
  };
}
