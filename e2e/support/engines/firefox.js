import puppeteer from "puppeteer-core";
import { PATIENCE_MS } from "../wait.js";
import { startScript } from "./in-page.js";

// Puppeteer's own preferences turn off updates, Safe Browsing and most reporting. These end the rest.
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  "telemetry.fog.test.localhost_port": -1,
  "ui.prefersReducedMotion": 1,
  // Spare processes, started in case they are needed, cost a small machine seconds.
  "dom.ipc.processPrelaunch.enabled": false,
};

const REPORT = "e2e-report";

/** @type {import("./page.js").OpenDriver} */
export async function openDriver(initScripts, report) {
  const browser = await launch();
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => report("error", error.stack || String(error)));
  page.on("console", (message) => {
    const text = message.text();
    if (message.type() === "error") report("error", text);
    if (text.startsWith(REPORT)) report(...JSON.parse(text.slice(REPORT.length)));
  });
  page.on("response", (response) => {
    if (response.status() >= 400) report("error", `status of ${response.status()} (${response.url()})`);
  });
  await page.evaluateOnNewDocument(
    startScript(initScripts, `(...report) => console.debug("${REPORT}" + JSON.stringify(report))`),
  );

  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: ({ x, y }) => page.mouse.click(x, y),
    resize: (viewport) => page.setViewport(viewport),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function launch() {
  const executablePath = process.env.FIREFOX;
  if (!executablePath) throw new Error("Set FIREFOX to the browser's path, or run `make test-browser`.");
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: PREFERENCES,
    // A release build ignores the settings server's preference without this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    timeout: PATIENCE_MS,
  });
}
