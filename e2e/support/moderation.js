import assert from "node:assert/strict";
import { eventually } from "./wait.js";

/** The link that a node prints while its site has no moderator. */
export function moderatorLink(node) {
  return eventually(() => {
    const found = /\/admin#code=[\w-]+/.exec(node.log);
    assert.ok(found, `${node.name} has printed no link`);
    return node.url + found[0];
  });
}

/** Makes a player the site's first moderator, without going by the page. */
export async function appoint(player) {
  const [, code] = (await moderatorLink(player.node)).split("#code=");
  await player.api("POST", "/moderators", { code });
}
