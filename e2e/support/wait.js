import { setTimeout as pause } from "node:timers/promises";

/** How long any one wait may take. Only a failing test pays it, so it allows for a starved machine. */
export const PATIENCE_MS = 60_000;

const POLL_MS = 40;

/** Calls `check` until it stops throwing and returns its result, or throws its last error. */
export async function eventually(check) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await pause(POLL_MS);
  }
}
