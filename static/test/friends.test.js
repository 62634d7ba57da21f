import assert from "node:assert/strict";
import { test } from "node:test";
import { FriendList } from "../web/js/friends/friend-list.js";
import { Inbox } from "../web/js/friends/inbox.js";
import { describeRecord, describeRoom, nearestRivals } from "../web/js/friends/words.js";
import { setPref } from "../web/js/state/prefs.js";

const MINUTE = 60_000;
const NOW = 1000 * MINUTE;
const player = (id) => ({ id, name: id });
const invitation = (id, at, more) => ({
  id,
  kind: "invitation",
  from: player("bo"),
  roomCode: "ABC123",
  at,
  expiresAt: NOW + MINUTE,
  ...more,
});
const keys = (entries) => entries.map(({ key }) => key);

function freshInbox(t) {
  t.mock.method(Date, "now", () => NOW);
  setPref("inboxSeen", []);
  return new Inbox();
}

test("the inbox is newest first, without what has expired or is of an unknown kind", (t) => {
  const inbox = freshInbox(t);
  inbox.update({
    items: [
      invitation("new", 9),
      invitation("expired", 8, { expiresAt: NOW }),
      invitation("news", 7, { kind: "cup_started" }),
      invitation("cup", 6, { roomCode: null }),
      invitation("old", 1),
    ],
    requests: [{ player: player("cy"), at: 5 }],
  });
  assert.deepEqual(keys(inbox.entries()), ["new", "cy.5", "old"]);
});

test("what had long been waiting is not news, and what comes later is, whatever the clock says", (t) => {
  const inbox = freshInbox(t);
  const items = [invitation("recent", NOW - MINUTE), invitation("yesterday", NOW - 900 * MINUTE)];
  inbox.update({ items, requests: [] });
  assert.deepEqual(keys(inbox.news()), ["recent"]);
  inbox.update({ items: [...items, invitation("slow clock", NOW - 60 * MINUTE)], requests: [] });
  assert.deepEqual(keys(inbox.news()), ["recent", "slow clock"]);
});

test("news that is put off in one tab is put off in all, and still waits", (t) => {
  const [here, there] = [freshInbox(t), new Inbox()];
  const content = { items: [invitation("a", NOW)], requests: [{ player: player("cy"), at: NOW - 1 }] };
  for (const inbox of [here, there]) inbox.update(content);
  here.markSeen();
  assert.deepEqual([there.news(), there.entries().length], [[], 2]);
  there.update({ ...content, requests: [{ player: player("cy"), at: NOW }] });
  assert.deepEqual(keys(there.news()), [`cy.${NOW}`]);
});

test("a message that was on its way does not bring back what has been answered", (t) => {
  const inbox = freshInbox(t);
  const content = { items: [invitation("a", 2), invitation("b", 1)], requests: [] };
  inbox.update(content);
  inbox.remove(({ key }) => key === "a");
  inbox.update(content);
  assert.deepEqual(keys(inbox.entries()), ["b"]);
});

/** A list of Ann's, with the follows that are open. */
function listOfAnn() {
  setPref("playingAs", ["ann", "Ann"]);
  const follows = new Set();
  const list = new FriendList((_topic, onData, onError) => {
    const follow = { onData, onError };
    follows.add(follow);
    return () => follows.delete(follow);
  });
  return { list, follows, latest: () => [...follows].at(-1) };
}

test("friends are followed once, only while observed, and afresh for another player", () => {
  const { list, follows, latest } = listOfAnn();
  const stops = [list.observe(() => {}), list.observe(() => {})];
  latest().onData({ friends: [{ player: player("bo") }] });
  stops[0]();
  assert.deepEqual([follows.size, list.rows.length], [1, 1]);
  setPref("playingAs", []);
  assert.deepEqual([follows.size, list.rows], [0, []]);
  setPref("playingAs", ["cy", "Cy"]);
  assert.deepEqual([follows.size, list.rows], [1, null]);
  stops[1]();
  assert.equal(follows.size, 0);
});

test("an accepted change shows at once and in place, and a failure keeps the rows", (t) => {
  const { list, latest } = listOfAnn();
  t.after(list.observe(() => {}));
  const row = (id, state) => ({ player: player(id), state });
  latest().onData({ friends: [row("bo", "received"), row("cy", "friends"), row("di", "friends")] });
  list.replace("bo", row("bo", "friends"));
  list.replace("cy", null);
  list.replace("ed", row("ed", "sent"));
  latest().onError("away");
  assert.deepEqual(list.rows, [row("bo", "friends"), row("di", "friends"), row("ed", "sent")]);
  assert.equal(list.error, "away");
});

test("a record is put from the player's side", () => {
  const words = (won, lost, tied) => describeRecord({ won, lost, tied });
  assert.deepEqual(
    [words(3, 1, 0), words(0, 2, 1), words(2, 2, 0), words(0, 0, 0), describeRecord(null)],
    ["You lead 3–1", "You trail 0–2, 1 tied", "Level at 2–2", "No races yet", "No races yet"],
  );
});

test("an invitation says what has become of its room", () => {
  const [here, away, bot] = [{ online: true }, { online: false }, { online: true, bot: true }];
  const words = (members, more) => describeRoom({ game: "exit", phase: "lobby", members, ...more });
  assert.deepEqual(
    [
      words([here, away, bot]),
      words([away, bot]),
      words([here], { phase: "racing" }),
      words([here], { locked: true }),
    ],
    ["exit · 1 waiting", "exit · nobody there now", "exit · racing now", "exit · locked"],
  );
  assert.equal(
    describeRoom({ game: "exit", members: [away] }, 500),
    "A race of exit",
    "its sender is on the way in",
  );
  assert.equal(describeRoom(null), "This room has closed");
});

test("the rivals on offer are those who finished nearest", () => {
  const people = [..."abcdefg"].map((playerId) => ({ playerId }));
  const near = (me, most) =>
    nearestRivals(people, me, most)
      .map(({ playerId }) => playerId)
      .join("");
  assert.deepEqual(
    [near("a", 4), near("d", 4), near("g", 4), near("c", 9)],
    ["bcde", "bcef", "cdef", "abdefg"],
  );
});
