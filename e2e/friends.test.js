import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { befriend, friendRow, idOf, inboxAlert } from "./support/friends.js";
import { gather, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** Closes a player's tab, and opens another in the same browser. */
async function comeBack(world, player, node) {
  const next = await world.secondTab(player, node);
  await player.page.close();
  return next;
}

scenario("a friend made by a link is invited the next day with none", async (world) => {
  const [one, two] = await world.twoNodes();
  let [ann, bo] = [await world.player(one, "Ann"), await world.stranger(two, PHONE)];
  await ann.open("/");
  await ann.press(ann.link("Friends"));
  await shown(ann.heading("No friends yet"));
  await bo.open(await ann.role("textbox", "Your friend link").inputValue());
  await shown(bo.heading("Be friends with Ann"));
  await bo.role("textbox", "Your name").fill("<i>Bo</i>");
  await bo.press("Add friend");
  await says(bo.role("group", "Friendship"), /Request sent/);
  await ann.press("Accept <i>Bo</i>");
  await says(friendRow(ann, "<i>Bo</i>"), /Online No races yet/);
  await says(bo.role("group", "Friendship"), /Your friend/);

  [ann, bo] = [await comeBack(world, ann, two), await comeBack(world, bo, one)];
  await ann.open("/friends");
  await says(ann.page.locator(".friends-head"), /1 friend · none online/);
  await ann.press("Not now");
  await bo.open("/daily");
  await says(friendRow(ann, "<i>Bo</i>"), /Online/);
  await ann.press("Invite <i>Bo</i>");
  await shown(bo.link("Friends, 1 waiting"));
  await bo.press(bo.button("Join Ann", inboxAlert(bo)));
  await becomes(() => ann.seatedNames(), ["Ann", "<i>Bo</i>"]);
  assert.equal(ann.room.public, false);
  await becomes(async () => (await bo.api("GET", "/me/inbox")).items, []);

  await ann.open("/friends");
  await shown(friendRow(ann, "<i>Bo</i>"));
  assert.equal(await ann.button("Get a code").count(), 0);
});

scenario(
  "an invitation waits for a race to end, and its racers become friends from the results",
  async (world) => {
    const [one, two] = await world.twoNodes();
    const ann = await world.player(one, "Ann", PHONE);
    const [bo, cy] = [await world.player(two, "Bo"), await world.player(two, "Cy")];
    await befriend(ann, cy);
    await cy.host();
    await gather([ann, bo]);
    const deal = await startRace([ann, bo]);
    await cy.press("Choose from my friends");
    await cy.press("Invite Ann");
    await shown(cy.button("Invited Ann"));
    await ann.frames.first("inbox", ({ items }) => items.length === 1);
    await ann.play(deal.line.slice(0, 1));
    assert.equal(await inboxAlert(ann).isVisible(), false);
    assert.doesNotMatch(String(await ann.announcements()), /invites you/);

    await sendClear(ann, deal, 1);
    await bo.resign();
    await says(
      inboxAlert(ann),
      /Cy\s+Invites you to race.*Fourteen Out · 1 waiting · joining leaves your room/s,
    );
    await ann.press("Keep it for later");
    await bo.press("Add friend: Ann");
    await ann.press(ann.button("Accept Bo", inboxAlert(ann)));
    await says(bo.role("list", "People you raced"), /You trail 0–1/);
    await ann.press(ann.link("Friends, 1 waiting"));
    await shown(ann.button("Join Cy", ann.role("list", "Inbox")));

    await ann.press("Invite Bo");
    await ann.page.getByText(`Invited Bo to room ${ann.room.code}`).first().waitFor();
    await ann.press(ann.link("Compare times"));
    await ann.frames.first("leaderboard", ({ topic }) => topic.includes("friends=true"));
  },
);

scenario("an invitation to a room that has gone says so", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann", PHONE), await world.player(node, "Bo")];
  await befriend(ann, bo);
  const { room } = await bo.api("POST", "/rooms", { game: "exit" });
  await bo.api("POST", "/invitations", { playerId: await idOf(ann), roomCode: room.code });
  await ann.open("/friends");
  const inbox = ann.role("list", "Inbox");
  await says(inbox, /Exit(?! ·)/);

  // A real room takes too long to expire, so its route is led to one that never was.
  ann.expectErrors(/status of 404/);
  await ann.page.route(`**/api/v1/rooms/${room.code}`, (route) =>
    route.continue({ url: node.link("/api/v1/rooms/222222") }),
  );
  await ann.press("Join Bo");
  await says(inbox, /This room has closed/);
  await hidden(ann.button("Join Bo"));
  await ann.press("Dismiss invitation from Bo");
  await shown(ann.text("Nothing waiting"));
});

scenario("someone is blocked from chat, and unblocked from their profile", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo")];
  await gather([ann, bo]);
  await bo.say("Boo");
  await ann.press(ann.button("Bo", ann.role("log", "Chat messages")));
  await ann.press("Block Bo");
  await ann.press(ann.button("Block", ann.dialog("Block Bo?")));
  await becomes(() => ann.chatLines(), []);
  await ann.press(ann.link("See their profile"));
  await ann.press("Unblock Bo");
  await ann.press(ann.button("Unblock", ann.dialog("Unblock Bo?")));
  await shown(ann.button("Add friend"));
  assert.deepEqual((await ann.api("GET", "/me/blocks")).blocks, []);
});

scenario("a device that is signed out from another is told at once", async (world) => {
  const [one, two] = await world.twoNodes();
  const [desk, phone] = [await world.player(one, "Ann"), await world.stranger(two, PHONE)];
  await phone.api("POST", "/sessions", await desk.api("POST", "/me/recovery-code"));
  const profile = `/players/${await idOf(desk)}`;
  for (const device of [phone, desk]) await device.open(profile);
  await phone.frames.first("inbox");

  const devices = desk.role("list", "Devices").getByRole("listitem");
  await desk.press(desk.button(/^Sign out (?!this)/));
  await desk.press(desk.button("Sign out", desk.dialog(/^Sign out/)));
  await says(phone.dialog("This device was signed out"), /playing here as Ann/);
  await hidden(phone.heading("Your profile"));
  await becomes(() => devices.count(), 1);

  await desk.press("Sign out this device");
  await desk.press(desk.button("Sign out", desk.dialog("Sign out this device?")));
  await shown(desk.button("Play now"));
  assert.equal((await desk.api("GET", "/me")).player, null);
  assert.equal(await desk.page.getByRole("dialog").count(), 0);
});
