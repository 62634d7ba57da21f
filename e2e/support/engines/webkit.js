// WebKitGTK's MiniBrowser, over plain WebDriver, on an X display of its own.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Daemon } from "../daemon.js";
import { freePort } from "../port.js";
import { scratchFolder } from "../scratch.js";
import { eventually, PATIENCE_MS } from "../wait.js";
import { startScript } from "./in-page.js";
import { REPORT_PATH, startScriptProxy } from "./script-proxy.js";

const GTK_FILES = {
  // WebKit takes this for prefers-reduced-motion.
  "settings.ini": "[Settings]\ngtk-enable-animations=0\n",
  // Otherwise the toolbar keeps the window wider than a phone.
  "gtk.css": "* { min-width: 0; padding: 0; margin: 0; }\n",
};

/** @type {import("./page.js").OpenDriver} */
export async function openDriver(initScripts, report) {
  // WebDriver can neither run a script before a page's own nor read the console, so a proxy adds one that does.
  const reporter = `(${postTo})("${REPORT_PATH}")`;
  const script = `(${reportErrors})(${reporter});\n${startScript(initScripts, reporter)}`;
  const { command, close } = await startSession(await startScriptProxy(script, report));
  const evaluate = (expression) => command("/execute/sync", { script: `return ${expression}`, args: [] });

  return {
    goto: (url) => command("/url", { url }),
    reload: () => command("/refresh", {}),
    evaluate,
    click(point) {
      const actions = [
        { type: "pointerMove", duration: 0, ...point },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return command("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    // WebDriver sizes the window, toolbar included.
    resize: ({ width, height }) =>
      eventually(async () => {
        const [innerWidth, innerHeight, toolbar] = await evaluate(
          "[innerWidth, innerHeight, outerHeight - innerHeight]",
        );
        if (innerWidth === width && innerHeight === height) return;
        await command("/window/rect", { width, height: height + toolbar });
        throw new Error(`the page is ${innerWidth} by ${innerHeight}`);
      }),
    screenshot: async () => Buffer.from(await command("/screenshot"), "base64"),
    close,
  };
}

async function startSession(proxy) {
  const display = new Daemon("Xvfb");
  const screen = ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset"];
  const [, number] = await display.launch("Xvfb", () => screen, /^(\d+)\n/m);
  const driver = new Daemon("WebKitWebDriver", {
    DISPLAY: `:${number}`,
    HOME: gtkHome(),
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  // The browser ends with its display.
  const close = () => Promise.all([driver.stop(), display.stop()]);

  try {
    const port = await freePort();
    // It prints nothing when it is ready.
    await driver.launch("WebKitWebDriver", () => [`--port=${port}`], /^/);
    const url = `http://127.0.0.1:${port}`;
    await eventually(() => webDriver(`${url}/status`));
    const { sessionId } = await webDriver(`${url}/session`, {
      capabilities: { alwaysMatch: { proxy: { proxyType: "manual", httpProxy: proxy } } },
    });
    return { command: (path, body) => webDriver(`${url}/session/${sessionId}${path}`, body), close };
  } catch (cause) {
    await close();
    throw new Error(`WebKit did not start:\n${driver.log}`, { cause });
  }
}

async function webDriver(url, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

function gtkHome() {
  const home = scratchFolder("webkit");
  const folder = join(home, ".config", "gtk-3.0");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(GTK_FILES)) writeFileSync(join(folder, name), text);
  return home;
}

/** Runs in the page. Its requests block, so reports keep their order and are on record before the page goes on. */
function postTo(path) {
  return (...report) => {
    const request = new XMLHttpRequest();
    request.open("POST", path, false);
    try {
      request.send(JSON.stringify(report));
    } catch {
      // A page that is being left can send nothing.
    }
  };
}

/** Runs in the page. */
function reportErrors(report) {
  const describe = (error) => `${error}\n${error?.stack ?? ""}`;
  addEventListener("error", ({ error, message }) => report("error", describe(error ?? message)));
  addEventListener("unhandledrejection", ({ reason }) => report("error", describe(reason)));
  console.error = (...parts) => report("error", parts.map(describe).join(" "));
}
