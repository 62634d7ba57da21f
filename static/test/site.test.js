import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { test } from "node:test";

const WEB = new URL("../web/", import.meta.url);
const sources = readdirSync(WEB, { recursive: true })
  .map((name) => name.replaceAll(sep, "/"))
  .filter((name) => /\.(js|css|html)$/.test(name) && name !== "js/state/site.js");

/** What works on a site with no path and no name of its own, and would break on another. */
const MISTAKES = [
  [/\blocation\.pathname|\bpathname\b.*\} = location/, "use currentPath()"],
  [/\blocation\.origin/, "use fullURL()"],
  [/\blocation(\.href)? = |\blocation\.(assign|replace)\(|\bwindow\.open\(/, "use navigate()"],
  [/\b(fetch|sendBeacon|EventSource|Worker|Audio)\((?!withRoot\(|location\.href|\))/, "use withRoot()"],
  [/\bnew WebSocket\((?!fullURL\()/, "use fullURL()"],
  [/\.(href|src|action) = (?!withRoot\(|link\.dataset)/, "use withRoot()"],
  [/setAttribute\("(href|src|action)", (?!withRoot\()/, "use withRoot()"],
  [/\b(action|icon|poster|srcset): ["`]\//, "use withRoot()"],
  [/\.(push|replace)State\(.*"", (?!withRoot\()/, "use pushAddress() or replaceAddress()"],
  [
    /\b(href|src|action)="\/|\[href\^?="\/|url\(["']?\//,
    "start with {{.Root}}, or match the end of the address",
  ],
  [/["`]impatience\./, "use storageKey()"],
  [/\bImpatience\b(?!, open-source)/, "use SITE_NAME"],
];

test("nothing leaves the site's path, or ignores its name", () => {
  const found = sources.flatMap((name) =>
    readFileSync(new URL(name, WEB), "utf8")
      .split("\n")
      .flatMap((line, i) =>
        MISTAKES.filter(([mistake]) => !/^\s*(\/\/|\/?\*)/.test(line) && mistake.test(line)).map(
          ([, advice]) => `${name}:${i + 1}: ${advice}`,
        ),
      ),
  );
  assert.deepEqual(found, []);
});

/** The module as a page at `address` has it. */
function siteAt(address, root) {
  globalThis.location = new URL(address);
  globalThis.document = { documentElement: { dataset: { root } } };
  return import(`../web/js/state/site.js?${root}`);
}

test("a site under a path converts addresses both ways", async () => {
  const site = await siteAt("https://club.test/cards/r/ABC123?x=1", "/cards");
  assert.equal(site.currentPath(), "/r/ABC123");
  assert.equal(site.withRoot("/"), "/cards/");
  assert.equal(site.withRoot("https://other.test/a"), "https://other.test/a");
  assert.equal(site.fullURL("/daily"), "https://club.test/cards/daily");
  assert.equal(site.storageKey("theme"), "impatience/cards.theme");
  for (const [link, path] of [
    ["/cards", "/"],
    ["/cards/", "/"],
    ["/cards/daily", "/daily"],
    ["/daily", ""],
    ["/cardsharp/daily", ""],
    ["https://other.test/cards/daily", ""],
  ])
    assert.equal(site.pathOf(new URL(link, location)), path, link);

  globalThis.location = new URL("http://127.0.0.1:8080/daily");
  assert.equal(site.currentPath(), "/daily");
});

test("a site with no path keeps its addresses and what it has stored", async () => {
  const site = await siteAt("https://club.test/daily", "");
  assert.deepEqual([site.currentPath(), site.withRoot("/daily")], ["/daily", "/daily"]);
  assert.equal(site.storageKey("theme"), "impatience.theme");
});
