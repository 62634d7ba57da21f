import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

const SCRIPT_PATH = "/e2e/start.js";
export const REPORT_PATH = "/e2e/report";

/**
 * An HTTP proxy that puts `script` first in every page, and passes what is posted to REPORT_PATH to `report`.
 * It reaches 127.0.0.1 and nothing else, and needs no closing: its connections end with the browser's.
 * @returns Its address.
 */
export async function startScriptProxy(script, report) {
  const server = createServer(async (asked, answer) => {
    const url = new URL(asked.url);
    if (url.hostname !== "127.0.0.1") return answer.destroy();
    if (url.pathname === SCRIPT_PATH) {
      return answer.setHeader("Content-Type", "text/javascript; charset=utf-8").end(script);
    }
    if (url.pathname !== REPORT_PATH) return forward(asked, answer, report);
    const body = await text(asked).catch(() => null);
    if (body) report(...JSON.parse(body));
    answer.end();
  });
  server.on("upgrade", tunnel);
  await once(server.unref().listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${server.address().port}`;
}

function forward(asked, answer, report) {
  const { url, method, headers } = asked;
  const isPage = headers.accept?.startsWith("text/html");
  if (isPage) delete headers["accept-encoding"];
  const hangUp = () => answer.destroy();
  const onward = request(url, { method, headers, agent: false }, (response) => {
    const { statusCode, headers } = response;
    if (statusCode >= 400) report("error", `status of ${statusCode} (${url})`);
    if (!isPage) return pipeline(response, answer.writeHead(statusCode, headers), () => {});
    delete headers["content-length"];
    const tag = `<script src="${SCRIPT_PATH}"></script>`;
    text(response).then(
      (html) => answer.writeHead(statusCode, headers).end(html.replace("<head>", `$&${tag}`)),
      hangUp,
    );
  });
  asked.pipe(onward.on("error", hangUp));
}

/** Carries a WebSocket. */
function tunnel({ url, headers }, browser) {
  const { hostname, port, pathname, search } = new URL(url);
  if (hostname !== "127.0.0.1") return browser.destroy();
  const node = connect({ host: hostname, port, noDelay: true });
  const fields = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  node.write(`GET ${pathname}${search} HTTP/1.1\r\n${fields.join("")}\r\n`);
  pipeline(browser, node, browser, () => browser.destroy());
}
