import axe from "axe-core";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** What axe-core finds within `scope` on a player's page, as it stands. */
export async function violations({ page }, scope = "html") {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    ([within, runOnly]) => globalThis.axe.run(within, { runOnly, resultTypes: ["violations"] }),
    [scope, WCAG_22_AA],
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
