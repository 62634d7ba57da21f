import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { startSolo } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** Counts the players that a tab asks the server to make. */
function playersMade({ page }) {
  const made = [];
  page.on("request", (request) => request.url().endsWith("/api/v1/players") && made.push(request));
  return made;
}

scenario("an input method keeps its Escape, and a Russian keyboard can undo", async (world) => {
  const ann = await world.player(await world.node(), "Ann");
  const devtools = await ann.page.context().newCDPSession(ann.page);
  const type = (key) => devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...key });
  const field = ann.role("textbox", "Your name");

  for (const path of ["/", `/players/${(await ann.api("GET", "/me")).player.id}`]) {
    await ann.open(path);
    await ann.press(ann.nameButton);
    await field.fill("Ann ");
    await devtools.send("Input.imeSetComposition", { text: "あ", selectionStart: 1, selectionEnd: 1 });
    await type({ key: "Escape", windowsVirtualKeyCode: 27 });
    await devtools.send("Input.insertText", { text: "亜" });
    // Safari's order: the composition has ended by the time the key is reported.
    await type({ key: "Escape", windowsVirtualKeyCode: 229 });
    assert.equal(await field.inputValue(), "Ann 亜");
    await field.press("Escape");
    await hidden(field);
  }

  const { line, piles } = await startSolo(ann);
  await ann.play(line.slice(0, 1));
  await type({ key: "я", code: "KeyZ" });
  await becomes(() => ann.piles(), piles);
});

scenario("a browser that keeps no cookie is told so, and makes no player for each try", async (world) => {
  const node = await world.node();
  const code = await (await world.player(node, "Ann")).host();

  const blocking = await world.stranger(node);
  const devtools = await blocking.page.context().newCDPSession(blocking.page);
  await devtools.send("Emulation.setDocumentCookieDisabled", { disabled: true });
  const none = playersMade(blocking);
  await blocking.open(`/r/${code}`);
  await says(blocking.page.getByRole("main"), /Allow cookies for this site/);
  assert.equal(none.length, 0);

  // This one accepts cookies, but loses the server's.
  const losing = await world.stranger(node);
  await losing.page.route("**/api/v1/me", async (route) => {
    await losing.page.context().clearCookies({ name: /^impatience_token/ });
    await route.fulfill({ response: await losing.page.request.get(route.request().url()) });
  });
  const one = playersMade(losing);
  await losing.open("/");
  for (const name of ["Bo", "Cy"]) {
    await losing.submitName(name);
    await says(losing.problem, /Allow cookies for this site/);
  }
  assert.equal(one.length, 1);
});

scenario("a profile that goes while a page is open is explained, and not replaced unasked", async (world) => {
  const node = await world.node();
  const remove = ({ page }) => page.request.delete(node.link("/api/v1/me"));

  const ann = await world.player(node, "Ann");
  ann.expectErrors(/status of 40[14]/);
  await ann.open(`/players/${(await ann.api("GET", "/me")).player.id}`);
  await ann.press("Get a recovery code");
  await ann.frames.first("inbox");
  await ann.page.context().clearCookies();
  await ann.press("Make a code");
  await shown(ann.dialog("This browser has lost your profile"));
  assert.doesNotMatch(await ann.page.locator("body").innerText(), /api\/v1|token/);

  const bo = await world.player(node, "Bo");
  bo.expectErrors(/status of 404/);
  await bo.host();
  await remove(bo);
  await shown(bo.dialog("Your profile was deleted"));

  const cy = await world.player(node, "Cy");
  const made = playersMade(cy);
  await cy.open("/");
  await cy.frames.first("inbox");
  await cy.page.context().clearCookies();
  await cy.press("Solo");
  await cy.press(cy.link("I have a code"));
  await shown(cy.page.getByText("Recover your profile to carry on.").first());
  assert.equal(made.length, 0);
});

scenario(
  "a lobby fits a laptop, a dialog shows that it scrolls, and a race cannot be pulled down",
  async (world) => {
    const ann = await world.player(await world.node(), "Ann", { viewport: { width: 1280, height: 800 } });
    await ann.host();
    await ann.send(...Array(7).fill({ type: "add_bot", level: "easy" }));
    await becomes(async () => (await ann.seatedNames()).length, 8);
    assert.deepEqual(await ann.overflow(), { x: 0, y: 0 });

    await ann.page.setViewportSize(PHONE.viewport);
    await ann.press("Settings");
    const settings = ann.dialog("Room settings");
    const hasArrow = () =>
      settings.evaluate((dialog) => getComputedStyle(dialog, "::after").content !== "none");
    await becomes(hasArrow, true);
    await settings.evaluate((dialog) => dialog.scrollTo(0, dialog.scrollHeight));
    await becomes(hasArrow, false);
    await ann.press("Cancel");

    const overscroll = () =>
      ann.page.evaluate(() => getComputedStyle(document.documentElement).overscrollBehaviorY);
    assert.equal(await overscroll(), "auto");
    await ann.press("Start race");
    await shown(ann.table);
    assert.equal(await overscroll(), "none");
  },
);
