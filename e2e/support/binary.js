import { execFile } from "node:child_process";
import { copyFile, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { scratchFolder } from "./scratch.js";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const LAST_BUILD = join(REPOSITORY, ".tools", "e2e", "impatience");

const run = promisify(execFile);
let built;

/** Returns the path of a binary built from the working tree: the one in BINARY, which make sets, or a new one. */
export function binary() {
  built ??= process.env.BINARY ?? build();
  return built;
}

// Go leaves an up-to-date output alone, so a file that starts from a copy of the last build links nothing.
// Each file runs its own copy and publishes by renaming, so files that run at once need no lock.
async function build() {
  const own = join(scratchFolder("bin"), "impatience");
  await copyFile(LAST_BUILD, own).catch((error) => {
    if (error.code !== "ENOENT") throw error;
  });
  await run("go", ["build", "-buildvcs=false", "-o", own, "./cmd/impatience"], { cwd: REPOSITORY });

  const staged = `${LAST_BUILD}.${process.pid}`;
  await mkdir(dirname(LAST_BUILD), { recursive: true });
  await copyFile(own, staged);
  await rename(staged, LAST_BUILD);
  return own;
}

/** Returns the plays that clear the deal with this code, from `impatience solve`. */
export async function winningPlays(code) {
  const { winnable, line } = JSON.parse(
    (await run(await binary(), ["solve", "--json", code], { env: {} })).stdout,
  );
  if (!winnable) throw new Error(`${code} cannot be cleared`);
  return line;
}

/** Returns the pairs that clear a deal, from `impatience solve`. */
export async function winningLine(game, piles) {
  const solving = run(await binary(), ["solve", "--game", game, "--json", "-"], { env: {} });
  solving.child.stdin.end(piles.map((pile) => pile.join(" ")).join("\n"));
  const { winnable, line } = JSON.parse((await solving).stdout);
  if (!winnable) throw new Error(`this deal cannot be cleared: ${JSON.stringify(piles)}`);
  return line.map(({ cards }) => cards);
}

/** Builds the working tree as a later version, in which every script and stylesheet differs. Returns its path. */
export async function laterBinary() {
  const folder = scratchFolder("later");
  const additions = {
    "js/ui/dom.js": 'document.documentElement.dataset.version = "later";',
    ...Object.fromEntries(
      ["main", "room", "pages"].map((sheet) => [`css/sheets/${sheet}.css`, ".later { color: red; }"]),
    ),
  };
  const Replace = {};
  for (const [name, addition] of Object.entries(additions)) {
    const source = join(REPOSITORY, "static", "web", name);
    Replace[source] = join(folder, basename(name));
    await writeFile(Replace[source], (await readFile(source, "utf8")) + addition);
  }
  const [overlay, program] = [join(folder, "overlay.json"), join(folder, "impatience")];
  await writeFile(overlay, JSON.stringify({ Replace }));
  await run("go", ["build", "-buildvcs=false", "-overlay", overlay, "-o", program, "./cmd/impatience"], {
    cwd: REPOSITORY,
  });
  return program;
}
