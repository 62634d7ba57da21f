import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { typeLine } from "./support/keyboard.js";
import { pilesAfter, startSolo } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** Leaves a page as it would be over plain HTTP, and keeps whatever it copies. */
function withoutClipboard() {
  delete Navigator.prototype.clipboard;
  delete Navigator.prototype.share;
  addEventListener("copy", () => {
    globalThis.copied = document.activeElement.value;
  });
}

const attemptsOf = (player) => () =>
  player
    .role("list", "Attempts")
    .getByRole("listitem")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.querySelectorAll(".attempt-rank, .attempt-who > *")].map((part) => part.textContent),
      ),
    );

scenario("a challenge goes from its link, through a ghost race, to the list of attempts", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  await ann.page.addInitScript(withoutClipboard);
  const deal = await startSolo(ann);
  // A run that stops short is beaten by pairs, so who beats it does not hang on the machine's speed.
  await typeLine(ann, deal.piles, deal.line.slice(0, 5));
  await ann.resign();
  await ann.frames.first("result");

  await ann.open(`/races/${deal.raceId}`);
  const kept = ann.page.waitForResponse((r) => r.request().method() === "POST" && /challenges/.test(r.url()));
  await ann.press(ann.role("link", "Challenge a friend"));
  assert.ok((await kept).ok());
  await ann.press("Copy link");
  const link = await ann.page.waitForFunction(() => globalThis.copied).then((handle) => handle.jsonValue());

  const friend = await world.stranger(node, { ...PHONE, newcomer: true });
  await friend.open(link);
  await shown(friend.heading("Ann got Fourteen Out down to 21 pairs"));
  await says(friend.page.getByRole("main"), /unranked/);
  assert.equal(await friend.page.locator(".playing-card").count(), 0);
  assert.equal(await friend.role("link", /^Replay/).count(), 0);
  assert.equal((await friend.api("GET", "/me")).player, null);

  // A name that is typed and not saved still goes with the attempt.
  await friend.press(friend.nameButton);
  await friend.role("textbox", "Your name").fill("Bo");
  await friend.press("Race the ghost");
  await friend.press("Skip");
  assert.deepEqual((await friend.dealt()).piles, deal.piles);
  await says(
    friend.role("list", "Race track").getByRole("listitem").filter({ hasText: "ghost" }),
    /Ann[\s\S]*resigned/,
  );
  await friend.play(deal.line.slice(0, 6));
  await becomes(async () => (await friend.lanes()).map(({ mark }) => mark), ["you", "ghost"]);
  await friend.resign();
  await friend.frames.first("result");

  const cy = await world.player(node, "Cy");
  await cy.open(link);
  await cy.press("Race the ghost");
  await cy.dealt();
  await typeLine(cy, deal.piles, deal.line.slice(0, 2));
  await cy.stored(2);
  await cy.send({ type: "move", raceId: cy.room.race.id, seq: 3, action: "hint" });
  await cy.stored(3);
  await cy.send({ type: "move", raceId: cy.room.race.id, seq: 4, action: "resign" });

  await becomes(attemptsOf(ann), [
    ["1", "Bo", "Beat it by 1 pair"],
    ["2", "Ann", "The run to beat"],
    ["3", "Cy", "3 pairs short · aided by a hint or rescue"],
  ]);
  await shown(ann.text("2 players · 1 beat it"));
  await ann.press(ann.role("link", "Replay Cy’s attempt"));
  await shown(ann.heading("Cy’s play"));
  await says(ann.role("table", "Standings"), /Ann’s ghost\s+21 pairs left[\s\S]*Cy\s+24 pairs left/);

  // The ghost's run belongs to its own race, which is where practice must start from.
  await ann.press(ann.role("region", "Other racers").getByRole("button"));
  for (let step = 0; step < 4; step++) await ann.press("Next move");
  await ann.press("Play on from here");
  await becomes(() => ann.piles(), pilesAfter(deal, 4));

  await friend.open(`/challenge/${cy.room.race.id}/${cy.room.hostId}`);
  await shown(friend.text("This run was aided by a hint or rescue."));
});

scenario("the challenge of a deal that cannot be cleared says so", async (world) => {
  const ann = await world.player(await world.node(), "Ann");
  const { room } = await ann.api("POST", "/solo", { dealCode: "exit-000000000003" });
  await ann.enter(room.code);
  const { raceId } = await ann.frames.first("board");
  await ann.send({ type: "move", raceId, seq: 1, action: "resign" });
  await ann.frames.first("result");
  await ann.open(`/challenge/${raceId}/${room.hostId}`);
  await says(ann.page.getByRole("main"), /This deal cannot be cleared/);
});

scenario("the challenge of someone else's daily says when it opens, and offers no ghost", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const { room } = await ann.api("POST", "/daily/fourteen", {});
  await ann.enter(room.code);
  const { raceId } = await ann.dealt();
  await ann.resign();
  const { standings } = await ann.frames.first("result");

  const friend = await world.stranger(node);
  await friend.open(`/challenge/${raceId}/${standings[0].playerId}`);
  await says(friend.page.getByRole("main"), /ghost cannot be raced until to(day|morrow), \d/);
  await shown(friend.role("link", "Play the daily deal"));
  assert.equal(await friend.button("Race the ghost").count(), 0);
});
