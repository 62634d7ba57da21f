import { chromium } from "playwright-core";
import { DrivenPage } from "./engines/page.js";
import { probe } from "./probe.js";
import { PATIENCE_MS } from "./wait.js";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

// Imported on demand, since Puppeteer is slow to load and most test files need only Chromium.
const DRIVERS = { Firefox: "./engines/firefox.js", WebKit: "./engines/webkit.js" };

export const ENGINES = ["Chromium", ...Object.keys(DRIVERS)];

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
 * Opens a tab with its own cookies and storage. Only a `newcomer` is shown the guide to a game. Chromium takes
 * any of Playwright's context options, and another `engine` only the viewport.
 */
export async function newPage({ engine = "Chromium", newcomer = false, ...device }) {
  const initScripts = newcomer ? [probe] : [probe, skipGuides];
  if (engine !== "Chromium") {
    const { openDriver } = await import(DRIVERS[engine]);
    return DrivenPage.open(openDriver, initScripts, device.viewport);
  }
  launched ??= launch();
  // Animation is drawn in software here and every click waits for it, so a test has it only by asking.
  const context = await (await launched).newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(PATIENCE_MS);
  for (const script of initScripts) await context.addInitScript(script);
  return context.newPage();
}

/** Closes the Chromium that a test file shares. */
export async function closeBrowser() {
  const browser = await launched?.catch(() => null);
  launched = undefined;
  await browser?.close();
}

function skipGuides() {
  // A blank page has no storage.
  if (globalThis.origin === "null") return;
  const games = ["fourteen", "exit", "nestor", "pyramid", "baroness", "elevens"];
  localStorage.setItem("impatience.learned", JSON.stringify(games));
}

async function launch() {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) throw new Error("Set CHROMIUM to the browser's path, or run `make test-browser`.");
  return chromium.launch({ executablePath, args: FLAGS });
}
