import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "impatience-e2e-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));

/** Makes an empty folder that lasts as long as this test file. */
export const scratchFolder = (name) => mkdtempSync(join(root, `${name}-`));
