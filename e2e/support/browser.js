import { chromium } from "playwright-core";
import { probe } from "./probe.js";
import { PATIENCE_MS } from "./wait.js";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let launched;

/**
 * Opens a context, with its own cookies and storage, in the browser that a test file shares.
 * Only a `newcomer` is shown the guide to a game.
 */
export async function newContext({ newcomer = false, ...device }) {
  launched ??= launch();
  // Animation is drawn in software here and every click waits for it, so a test has it only by asking.
  const context = await (await launched).newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(probe);
  if (!newcomer) await context.addInitScript(skipGuides);
  return context;
}

export async function closeBrowser() {
  const browser = await launched?.catch(() => null);
  launched = undefined;
  await browser?.close();
}

function skipGuides() {
  // A blank page has no storage.
  if (location.protocol === "about:") return;
  const games = ["fourteen", "exit", "nestor", "pyramid", "baroness", "elevens"];
  localStorage.setItem("impatience.learned", JSON.stringify(games));
}

async function launch() {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) throw new Error("Set CHROMIUM to the browser's path, or run `make test-browser`.");
  return chromium.launch({ executablePath, args: FLAGS });
}
