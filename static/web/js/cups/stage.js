// The picture at the head of a cup's page: the countdown, the round under way, a duel's two sides or the podium.
/** @import { Child } from "../ui/dom.js" */
/** @import { CupFeed } from "./feed.js" */
/** @import { Cup, CupStanding, CupView, TeamStanding, You } from "./types.js" */
import { podiumOf } from "../results/podium.js";
import { outcome } from "../results/verdict.js";
import { formatWhen } from "../text/dates.js";
import { findGame } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar } from "../ui/people.js";
import { countdown } from "./countdown.js";
import { TEAMS, withPeople } from "./people.js";
import { awaitedRun, hasResults, isUnsealed } from "./progress.js";
import { isPlaced, podiumCaption } from "./summary.js";

/**
 * @typedef {object} Scene
 * @property {string} headline
 * @property {string} [detail]
 * @property {number} [until] What a countdown counts to.
 * @property {string} [game] Whose emblem to show.
 * @property {boolean} [podium]
 */

/**
 * @param {CupView} view
 * @param {number} now
 * @param {string} [me]
 * @returns {Scene}
 */
function sceneOf({ cup, teams }, now, me) {
  const { state, pace, startsAt, endsAt, nextRound, nextRoundAt, rounds } = cup;
  const local = (/** @type {number} */ at) => `${capitalise(formatWhen(at))}, your time`;
  if (state === "cancelled" && cup.duel) return { headline: "Called off", detail: "Nobody raced." };
  if (state === "cancelled") {
    const detail = cup.organiser ? "The organiser called it off." : "The organiser deleted their profile.";
    return { headline: "Cancelled", detail };
  }
  if (state === "finished") return { headline: verdict(cup, teams, me), podium: hasResults(cup) };
  if (state === "scheduled" && startsAt && !(cup.hostStarts && now >= startsAt))
    return { headline: pace === "live" ? "Starts in" : "Opens in", until: startsAt, detail: local(startsAt) };
  if (endsAt && cup.duel) return { headline: "Who is faster?", detail: `Open until ${formatWhen(endsAt)}` };
  if (endsAt) return { headline: "Closes in", until: endsAt, detail: local(endsAt) };

  const running = rounds.find((round) => round.state === "running");
  const round = running ?? rounds[(nextRound ?? 1) - 1];
  const name = `Round ${round.number} of ${rounds.length}`;
  if (running) return { headline: name, detail: "Racing now", game: round.game };
  if (nextRoundAt) return { headline: `${name} in`, until: nextRoundAt, detail: findGame(round.game).name };
  const headline = state === "scheduled" ? "Gathering" : `${name} is next`;
  const detail = me && me === cup.organiser?.id ? "You start it from the room" : "Waiting for the organiser";
  return { headline, detail, game: round.game };
}

/**
 * @param {Cup} cup
 * @param {TeamStanding[]} teams
 * @param {string} [me]
 */
function verdict(cup, teams, me) {
  if (!hasResults(cup)) return "Nobody raced";
  const best = teams.filter(({ place }) => place === 1);
  const [first, second] = teams.length > 0 ? best : cup.winners;
  if (!first) return "No winner";
  if (second) return "A dead heat";
  if (!("id" in first)) return `Victory for ${first.name}`;
  return first.id === me ? "You win!" : `${first.name} wins`;
}

/** @param {CupFeed} feed */
export function createStage(feed) {
  const element = h("div", { class: "cup-stage" });
  /** @type {CupStanding[]} The top of the table, which stays on the podium while another page is read. */
  let leaders = [];
  let said = "";

  function update() {
    const { view, cup, you, me } = feed;
    if (view.standings[0]?.place === 1) leaders = view.standings;
    const scene = sceneOf(view, feed.now(), me);
    const placed = leaders.filter((standing) => standing.place <= 3 && isPlaced(standing));
    const people = cup.duel ? view.standings : scene.podium ? placed : [];
    const attempts = cup.duel && you.attempts;
    syncList(element, [{ key: "scene", scene, people, attempts, teams: scene.podium && view.teams }], () =>
      h(
        "div",
        { "data-state": cup.state },
        h("h2", null, scene.headline),
        cup.duel ? sides(cup, people, you) : picture(scene, people),
        scene.detail && h("p", null, scene.detail),
      ),
    );
    if (said && said !== scene.headline && !scene.until) announce(scene.headline);
    said = scene.headline;
  }

  /**
   * @param {Scene} scene
   * @param {CupStanding[]} placed
   * @returns {Child}
   */
  function picture({ until, game }, placed) {
    const { teams } = feed.view;
    if (until) return countdown(until, () => feed.now(), update);
    if (game) return emblem(game);
    if (placed.length === 0) return h("div", { class: "notice-cards" }, h("span", null, icon("flag")));
    if (teams.length > 0) {
      const steps = teams.map((team) => ({ ...TEAMS[team.team], ...team }));
      return podiumOf(steps, TEAMS, ({ points }) => `${points.toFixed(1)} points`);
    }
    const steps = withPeople(placed).map((standing) => ({ ...standing, ...standing.person }));
    return podiumOf(steps, [], (standing) => podiumCaption(feed.cup, standing));
  }

  return { element, update };
}

/**
 * A duel's two players, the challenger first, and how each did.
 * @param {Cup} cup
 * @param {CupStanding[]} standings
 * @param {You} you
 */
function sides(cup, standings, you) {
  const { organiser, rounds, winners } = cup;
  const unsealed = isUnsealed(cup, you, rounds[0]);
  const rank = (/** @type {CupStanding} */ { player }) => Number(player.id !== organiser?.id);
  const rows = withPeople(standings.toSorted((a, b) => rank(a) - rank(b)));
  const company = rows.map(({ person }) => person);
  const items = rows.map(({ person, rounds: [run] }) => {
    const href = run && unsealed && `/races/${run.raceId}?player=${person.playerId}`;
    return h(
      "li",
      { "data-won": winners.length === 1 && winners[0].id === person.playerId },
      avatar(person, company),
      h("bdi", { class: "clip" }, person.name),
      h("b", null, run ? outcome(run, rounds[0].game) : awaitedRun(cup, you, person.playerId)),
      href && h("a", { class: "button small", href, "aria-label": `Replay of ${person.name}` }, "Replay"),
    );
  });
  return h("ul", { class: "cup-duel", "aria-label": "Duellists" }, items);
}
