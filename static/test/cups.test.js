import assert from "node:assert/strict";
import { test } from "node:test";
import { waitParts } from "../web/js/cups/countdown.js";
import { changesOf, draftOf, newDraft, settingsOf, skippedTime } from "../web/js/cups/draft.js";
import { actionsFor, adviceFor, attemptTerms, awaitedRun, isGathering } from "../web/js/cups/progress.js";
import { summarise } from "../web/js/cups/summary.js";
import { tableRows } from "../web/js/cups/table.js";
import { Inbox } from "../web/js/friends/inbox.js";
import { startQuestion } from "../web/js/room/cup-outlook.js";
import { formatWhen } from "../web/js/text/dates.js";

process.env.TZ = "Europe/London";

const NOW = new Date("2027-03-26T12:00:30Z");
const HOUR_MS = 3_600_000;

const round = (number, rest) => ({
  number,
  game: "exit",
  difficulty: "easy",
  state: "running",
  void: false,
  racerCount: 0,
  ...rest,
});
const cupOf = (rest) => ({
  ...{ id: "c", title: "Club", pace: "anytime", format: "points", state: "running", roomCode: "ROOM" },
  ...{ startsAt: null, endsAt: null, timeLimitS: 300, entriesOpen: true, entrantCount: 2, seats: 1000 },
  ...{ rounds: [round(1), round(2)], teams: [], winners: [], duellists: [] },
  ...rest,
});
const run = { raceId: "race", place: 1, points: 2, timeMs: 61_000, bestLeft: 0 };
const standingOf = (id, rest) => ({
  player: { id, name: id },
  place: 1,
  points: 0,
  team: null,
  rounds: [null, null],
  ...rest,
});
const OUTSIDER = { organiser: false, standing: null, attempts: [] };
const entrant = (standing, attempts = []) => ({
  organiser: false,
  standing: standingOf("me", standing),
  attempts,
});

test("the buttons follow the cup and the viewer's part in it", () => {
  const live = { pace: "live", state: "scheduled" };
  const cases = [
    [live, OUTSIDER, ["Enter"]],
    [live, { ...OUTSIDER, organiser: true }, ["Enter", "Host without racing"]],
    [live, entrant(), ["Go to the room", "Withdraw"]],
    [{ ...live, teams: ["A", "B"] }, entrant(), ["Go to the room", "Change team", "Withdraw"]],
    [{ pace: "live" }, OUTSIDER, ["Join now", "Watch"]],
    [{ pace: "live", entriesOpen: false }, OUTSIDER, ["Watch"]],
    [{ pace: "live" }, entrant({ outAfter: 1, rounds: [run, null] }), ["Watch"]],
    [{ state: "scheduled" }, entrant(), ["Withdraw"]],
    [{}, OUTSIDER, ["Play round 1", "Enter, and play later"]],
    [{ entriesOpen: false }, OUTSIDER, []],
    [{ rounds: [round(1, { void: true }), round(2)] }, entrant(), ["Play round 2", "Withdraw"]],
    [{}, entrant({}, [null, { roomCode: "R", finished: false }]), ["Resume round 2"]],
    [{}, entrant({ rounds: [run, null] }, [null, { finished: true }]), []],
    [{}, entrant({ disqualified: true }), []],
    [{ duel: true }, { ...entrant(), organiser: true }, ["Play your run", "Call off"]],
    [{ duel: true, rounds: [round(1, { racerCount: 1 })] }, entrant(), ["Play your run", "Decline"]],
    [{ duel: true, state: "finished" }, entrant(), ["Rematch"]],
    [{ state: "cancelled", series: { nextId: "n" } }, OUTSIDER, ["Go to the next cup"]],
  ];
  for (const [cup, you, labels] of cases) {
    const found = actionsFor(cupOf(cup), you).map(({ label }) => label);
    assert.deepEqual(found, labels, JSON.stringify([cup, you]));
  }
});

test("someone who cannot enter is told why", () => {
  assert.equal(adviceFor(cupOf({ entriesOpen: false }), OUTSIDER), "Entries are closed.");
  assert.equal(adviceFor(cupOf({ entriesOpen: false, entrantCount: 1000 }), OUTSIDER), "This cup is full.");
});

test("someone who has left an attempt is told that its clock is running", () => {
  const away = entrant({}, [{ roomCode: "R", finished: false }]);
  for (const duel of [false, true]) assert.match(adviceFor(cupOf({ duel }), away), /clock is running/);
});

test("a duellist is said to be yet to run only when that is known", () => {
  const [duel, running] = [cupOf({ duel: true }), entrant({}, [{ roomCode: "R", finished: false }])];
  assert.equal(awaitedRun(duel, entrant(), "me"), "Yet to run");
  assert.equal(awaitedRun(duel, running, "me"), "Running now");
  assert.equal(awaitedRun(duel, running, "rival"), "No result yet");
  assert.equal(awaitedRun({ ...duel, state: "finished" }, entrant(), "rival"), "Did not run");
});

test("a time that the clocks skip is found, in a field that counts", () => {
  const skipped = "2027-03-28T01:30";
  const found = (changes) => skippedTime({ ...newDraft("exit", NOW), ...changes });
  assert.equal(found({ scheduled: true, start: skipped }), skipped);
  assert.equal(found({ pace: "anytime", openHours: 0, end: skipped }), skipped);
  assert.equal(found({ start: skipped, end: skipped }), undefined);
  for (const start of ["2027-03-28T00:30", "2027-03-28T02:00", "2027-10-31T01:30"])
    assert.equal(found({ scheduled: true, start }), undefined, start);
});

test("entering leads to the room only of a live cup that could start soon", () => {
  const leads = (pace, startsAt) => isGathering(cupOf({ pace, startsAt }), HOUR_MS);
  assert.deepEqual(
    [null, 0, HOUR_MS + 600_000, HOUR_MS + 600_001].map((at) => leads("live", at)),
    [true, true, true, false],
  );
  assert.equal(leads("anytime", null), false);
});

test("a host is asked before starting a round early, or without someone who could race it", () => {
  const members = [
    { playerId: "here", online: true },
    { playerId: "gone", online: false },
  ];
  const ask = (standings, nextStartAt = null) =>
    startQuestion({ hostId: "host", members, cup: { rounds: 3, nextRound: 1, nextStartAt } }, standings, 0)
      ?.body;
  const unaffected = [
    ...["host", "here"].map((id) => standingOf(id)),
    standingOf("out", { outAfter: 1 }),
    standingOf("barred", { disqualified: true }),
  ];
  assert.equal(ask(unaffected), undefined);
  assert.equal(ask(unaffected, 59_000), undefined);
  assert.match(ask(unaffected, HOUR_MS), /^It is not due for [^.]+\. Whoever/);
  assert.match(ask([...unaffected, standingOf("gone")]), /^Entered, but not in the room: gone\./);
  assert.match(ask([..."abcd"].map((id) => standingOf(id))), /: a, b, c and others\./);
});

test("an attempt that the cup's end would cut short says so first", () => {
  assert.match(attemptTerms(cupOf({ endsAt: HOUR_MS }), 0), /one attempt.*You have 5 min\.$/);
  assert.match(attemptTerms(cupOf({ endsAt: 90_500 }), 0), /one attempt.*closes in 1 min 30 s/);
});

test("a score leads to its replay only once the round is unsealed", () => {
  const standings = [standingOf("rival", { rounds: [run, run] })];
  const replays = (cup, you) =>
    tableRows({ cup: cupOf(cup), standings }, you)[0].cells.map(({ replay }) => replay);
  assert.deepEqual(replays({}, OUTSIDER), [null, null]);
  assert.deepEqual(replays({}, entrant({}, [{ finished: false }, { finished: true }])), [null, "race"]);
  assert.deepEqual(replays({ state: "finished" }, OUTSIDER), ["race", "race"]);
  assert.deepEqual(replays({ pace: "live" }, OUTSIDER), ["race", "race"]);
});

test("my own row stands before or after a page that lacks it", () => {
  const standings = [51, 52].map((place) => standingOf(`p${place}`, { place }));
  const keys = (you) => tableRows({ cup: cupOf(), standings }, you).map(({ key }) => key);
  assert.deepEqual(keys(entrant({ place: 3 })), ["me", "p51", "p52"]);
  assert.deepEqual(keys(entrant({ place: 900 })), ["p51", "p52", "me"]);
  assert.deepEqual(keys({ ...OUTSIDER, standing: standings[1] }), ["p51", "p52"]);
});

test("a draft sends only what suits its pace and format, and keeps the rest", () => {
  const draft = {
    ...newDraft("exit", NOW),
    knockout: true,
    teamCount: 2,
    teamNames: [" Red "],
    roundCount: 4,
  };
  const live = settingsOf(draft, "Ann’s cup", +NOW);
  assert.deepEqual([live.title, live.format, live.teams, live.startsAt], ["Ann’s cup", "knockout", [], null]);
  assert.deepEqual(
    live.rounds.map(({ difficulty }) => difficulty),
    ["easy", "medium", "hard", "hard"],
  );
  const anyTime = settingsOf({ ...draft, pace: "anytime", openHours: 3 }, "", +NOW);
  assert.deepEqual(
    [anyTime.format, anyTime.teams, anyTime.endsAt],
    ["points", ["Red", "Team 2"], +NOW + 3 * HOUR_MS],
  );
  assert.deepEqual(["endsAt" in live, "breakS" in anyTime], [false, false]);
});

test("a live cup that repeats has a start, read in local time across a change of clocks", () => {
  const draft = { ...newDraft("exit", NOW), repeat: "weekly", start: "2027-04-02T19:30" };
  const { startsAt, timeZone } = settingsOf(draft, "", +NOW);
  assert.deepEqual([startsAt, timeZone], [Date.parse("2027-04-02T18:30Z"), "Europe/London"]);
  assert.equal(draftOf(cupOf({ startsAt }), NOW).start, draft.start);
});

test("an any-time cup that repeats closes by the start of the next", () => {
  const endOf = (changes) =>
    settingsOf({ ...newDraft("exit", NOW), pace: "anytime", ...changes }, "", 0).endsAt;
  assert.deepEqual(
    [{ repeat: "daily" }, { repeat: "weekly" }, { repeat: "weekly", openHours: 24 }].map(endOf),
    [null, null, 24 * HOUR_MS],
  );
});

test("an edit sends only what was changed", () => {
  const before = draftOf(
    cupOf({ startsAt: +NOW, endsAt: +NOW + HOUR_MS, teams: ["A", "B"], balanceTeams: true }),
    NOW,
  );
  const edit = (changes) =>
    changesOf(settingsOf(before, "", 0), settingsOf({ ...before, ...changes }, "", 0));
  assert.deepEqual(edit({ title: "New" }), { title: "New" });
  assert.deepEqual(edit({ teamNames: ["A", "C"] }), { teams: ["A", "C"], balanceTeams: true });
});

test("a wait shows its largest units, and a moment its day", () => {
  const words = (ms) => waitParts(ms).flat().join(" ");
  assert.deepEqual([-5, 59_001, HOUR_MS, 25 * HOUR_MS].map(words), [
    "0 min 0 sec",
    "1 min 0 sec",
    "1 hour 0 min 0 sec",
    "1 day 1 hour 0 min",
  ]);
  const day = (hours) => formatWhen(+NOW + hours * HOUR_MS, +NOW).replace(/, [^,]*$/, "");
  assert.deepEqual([11, 12, 36].map(day), ["today", "tomorrow", "Sun 28 Mar"]);
});

test("a listed cup's badge says what matters to its player", () => {
  const badge = (cup) => summarise(cupOf(cup)).badge[0];
  assert.equal(badge({ entered: true, roundsLeft: 2 }), "2 to play");
  assert.equal(badge({ state: "finished", place: 2, entrantCount: 1000 }), "2nd of 1,000");
  assert.equal(badge({ state: "finished", duel: true, place: 2, winners: [{}] }), "Lost");
  assert.equal(badge({ state: "finished", duel: true, place: 1, winners: [{}, {}] }), "Tied");
});

test("the inbox words the news of cups, and skips a kind that it does not know", () => {
  const inbox = new Inbox();
  const from = { id: "b", name: "Bo" };
  const items = [
    { kind: "invitation", from },
    { kind: "duel_result", from, outcome: "lost" },
    { kind: "cup_reminder", from: null },
    { kind: "cup_unheard_of", from },
  ].map((item, id) => ({
    id,
    cupId: "c",
    cupTitle: "Club",
    at: 0,
    expiresAt: Date.now() + HOUR_MS,
    ...item,
  }));
  inbox.update({ items, requests: [] });
  assert.deepEqual(
    inbox.entries().map(({ text }) => text),
    ["Bo invites you to Club", "You lost your duel with Bo", "Club is about to start"],
  );
});

test("a league's next cup waits in the inbox without an alert", () => {
  const inbox = new Inbox();
  const about = { cupId: "c", cupTitle: "Club", at: Date.now(), expiresAt: Date.now() + HOUR_MS };
  inbox.update({
    items: ["cup_next", "cup_finished"].map((id) => ({ ...about, id, kind: id })),
    requests: [],
  });
  assert.equal(inbox.entries().length, 2);
  assert.deepEqual(
    inbox.news().map(({ key }) => key),
    ["cup_finished"],
  );
});
