/** @import { Visit } from "../net/types.js" */
import { api } from "../net/api.js";
import { Diagnosis, EXPLANATIONS } from "../net/diagnosis.js";
import { h, setText } from "../ui/dom.js";

/**
 * Says that the connection is down and, once that is known, why.
 * @param {Visit} visit
 * @param {() => void} onGone Called if the room turns out to have vanished.
 */
export function connectionBanner({ session, signal }, onGone) {
  const banner = h("p", { class: "banner connection", role: "status" });
  const diagnosis = new Diagnosis(() => api("GET", `/rooms/${session.code}`));
  const isDown = () => session.status === "connecting" || session.status === "reconnecting";

  async function draw() {
    if (!isDown()) return setText(banner, "");
    // A drop that the first attempt mends is not worth moving the page for.
    if (session.trouble.failures === 0) return;
    if (session.status === "reconnecting" && !banner.textContent) setText(banner, "Reconnecting…");
    const cause = await diagnosis.examine(session.trouble);
    if (!isDown() || !cause || signal.aborted) return;
    setText(banner, cause === "gone" ? "" : EXPLANATIONS[cause]);
    if (cause === "gone") onGone();
  }

  session.on("status", draw, signal);
  draw();
  return banner;
}
