import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { test } from "node:test";

/** A module may import from its own folder and from those before it. "." is the top of js/. */
const ORDER = [
  ...["state", "net", "text", "ui", "app", "start", "account", "report", "friends"],
  ...["cards", "chat", "watch", "table", "learn"],
  ...["boards", "results", "cups", "daily", "solo", "quick", "room", "screen"],
  ...["home", "profile", "review", "challenge", "door", "admin", "parts", "."],
];

const ROOT = new URL("../web/js/", import.meta.url);
const modules = readdirSync(ROOT, { recursive: true })
  .filter((name) => name.endsWith(".js"))
  .map((name) => name.replaceAll(sep, "/"));

const folderOf = (name) => posix.dirname(name).split("/")[0];

/** Static, dynamic and type imports alike. */
function importsOf(name) {
  const text = readFileSync(new URL(name, ROOT), "utf8");
  return [...text.matchAll(/"(\.\.?\/[^"]+\.js)"/g)].map(([, path]) => posix.join(posix.dirname(name), path));
}

test("every folder has a place in the order", () => {
  assert.deepEqual(new Set(modules.map(folderOf)), new Set(ORDER));
});

test("imports between folders run one way", () => {
  const rank = (name) => ORDER.indexOf(folderOf(name));
  const upward = modules.flatMap((name) =>
    importsOf(name)
      .filter((imported) => rank(imported) > rank(name))
      .map((imported) => `${name} imports ${imported}`),
  );
  assert.deepEqual(upward, []);
});
