import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { violations } from "./support/axe.js";
import { DESKTOP } from "./support/browser.js";
import { inAnHour, makeCup } from "./support/cups.js";
import { becomes, says, shown } from "./support/expect.js";
import { sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { scratchFolder } from "./support/scratch.js";
import { openWall } from "./support/wall.js";

const NARROW_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** Puts a node under /cards/ of the proxy that `startProxy` starts. A player takes the result in the node's place. */
async function underCards(world, startProxy) {
  const node = await world.node({ flags: ["--trusted-proxies", "127.0.0.1"] });
  const { url: host } = await startProxy(node);
  const url = `${host}/cards`;
  await node.stop();
  await node.start("--public-url", url);
  return { host, url, node, link: (target) => (target.startsWith("/") ? url + target : target) };
}

/** Returns a check that every request and socket so far, and every link on the page, is under the site's path. */
function watchAddresses({ page, node: site }) {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  page.on("websocket", (socket) => asked.push(socket.url().replace(/^ws/, "http")));
  return async () => {
    const linked = await page.evaluate(() =>
      [...document.querySelectorAll("a[href], link[href], [src]")].map(({ href, src }) => href ?? src),
    );
    const outside = [...asked, ...linked, page.url()].filter(
      (url) => url.startsWith("http") && !url.startsWith(`${site.url}/`),
    );
    assert.deepEqual(outside, []);
  };
}

/** Makes a room from the home page and clears a deal in it. */
async function race(ann) {
  await ann.open("/");
  await ann.press("Race friends");
  const invite = await ann.inviteLink();
  assert.equal(invite, ann.node.link(`/r/${ann.room.code}`));
  assert.equal(ann.page.url(), invite);
  await sendClear(ann, await startRace([ann]));
  assert.equal((await ann.standings())[0].moves, 26);
}

scenario("the whole site works under a path through nginx", async (world) => {
  const site = await underCards(world, (node) => world.nginx(node, undefined, "nginx-path.conf"));
  const ann = await world.player(site, "Ann", { ...DESKTOP, newcomer: true });
  const staysInside = watchAddresses(ann);
  await race(ann);
  await staysInside();
  const { code } = ann.room;

  await ann.press(ann.link("Review"));
  await shown(ann.heading("Fourteen Out review"));
  await staysInside();
  await ann.press(ann.link("Leaderboards"));
  await shown(ann.heading("Leaderboards"));
  assert.equal(await ann.link("Leaderboards").getAttribute("aria-current"), "page");
  await staysInside();
  await ann.page.goBack();
  await ann.reload();
  await shown(ann.heading("Fourteen Out review"));

  await ann.press(ann.link("Friends"));
  await becomes(
    async () => (await ann.role("textbox", "Your friend link").inputValue()).split("add/")[0],
    `${site.url}/friends/`,
  );
  await ann.press(ann.link("Profile"));
  await shown(ann.heading("Ann"));
  await staysInside();

  const cup = await makeCup(ann, { startsAt: inAnHour(), repeat: "weekly" });
  await ann.open(`/series/${cup.id}`);
  await shown(ann.heading("Club night"));
  await staysInside();

  await ann.open(/Admin: +(\S+\/cards\/\S+)/.exec(site.node.log)[1]);
  await ann.press("Become a moderator");
  await shown(ann.link("Log"));
  await staysInside();

  await openWall(ann, ann, `/rooms/${code}`, { showsInvite: true });
  await says(ann.page.locator(".wall-join"), /\d\/cards\/r\//);
  await staysInside();

  const kept = await ann.page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(new Set(kept.map((key) => key.split(".")[0])), new Set(["impatience/cards"]));
  const cookies = await ann.page.context().cookies();
  assert.equal(cookies.find(({ name }) => name === "impatience_token").path, "/cards/");
  assert.equal((await fetch(`${site.url}/metrics`)).status, 404);
  assert.equal((await fetch(site.url)).url, `${site.url}/`);
});

const stripping = (site) => site.replace("handle @cards", "handle_path /cards/*");

for (const [how, edit] of [["passes the path on"], ["strips the path", stripping]]) {
  scenario(`a race runs under a path through a Caddy that ${how}`, async (world) => {
    const site = await underCards(world, (node) => world.caddy(node, edit, "Caddyfile-path"));
    const ann = await world.player(site, "Ann");
    const staysInside = watchAddresses(ann);
    await race(ann);
    await staysInside();
    assert.equal((await fetch(`${site.url}/daily/`)).url, `${site.url}/daily`);
  });
}

scenario("the documented Caddyfile serves the site and hides its metrics", async (world) => {
  const { url } = await world.caddy(await world.node({ flags: ["--trusted-proxies", "127.0.0.1"] }));
  const statuses = await Promise.all(
    ["/readyz", "/metrics"].map(async (path) => (await fetch(url + path)).status),
  );
  assert.deepEqual(statuses, [200, 404]);
});

scenario("a site has its own name, logo and About page", async (world) => {
  const name = "<b>Wednesday</b> & Friday Patience Club!";
  const [logo, about] = ["logo.svg", "about.md"].map((file) => join(scratchFolder("brand"), file));
  writeFileSync(
    logo,
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10"><rect width="40" height="10" fill="teal"/>
    <script>document.documentElement.setAttribute("data-ran", "")</script></svg>`,
  );
  writeFileSync(about, "\ufeff# House rules\r\n- No <i>solvers</i>\r\n\r\nSee the [cups](cups).", "utf16le");
  const node = await world.node({ flags: ["--site-name", name, "--logo", logo, "--about", about] });
  const bo = await world.stranger(node, NARROW_PHONE);

  await bo.open("/");
  await bo.press(bo.link("About"));
  await shown(bo.heading("House rules"));
  await shown(bo.text("No <i>solvers</i>"));
  assert.equal(await bo.page.title(), `About · ${name}`);
  const whole = (brand) => brand.lastElementChild.scrollHeight <= brand.lastElementChild.clientHeight + 1;
  assert.ok(await bo.link(name).evaluate(whole), "the name is cut short");
  await becomes(() => bo.page.locator(".brand img").evaluate((img) => img.naturalWidth > 0), true);
  assert.equal((await bo.overflow()).x, 0);
  assert.deepEqual(await violations(bo), []);
  await bo.press(bo.link("cups"));
  await shown(bo.heading("Cups"));

  bo.expectErrors(/Blocked script execution/, /favicon/);
  await bo.open("/logo.svg");
  assert.equal(await bo.page.locator("svg").getAttribute("data-ran"), null);
});
