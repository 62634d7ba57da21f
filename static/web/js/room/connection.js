/** @import { RoomSession } from "../net/session.js" */
import { api } from "../net/api.js";
import { Diagnosis, EXPLANATIONS } from "../net/diagnosis.js";
import { h, setText } from "../ui/dom.js";

/**
 * Says that the connection is down and, once that is known, why.
 * @param {RoomSession} session
 * @param {() => void} onGone Called if the room turns out to have vanished.
 */
export function connectionBanner(session, onGone) {
  const banner = h("p", { class: "banner connection", role: "status" });
  const diagnosis = new Diagnosis(() => api("GET", `/rooms/${session.code}`));
  const isDown = () => session.status === "connecting" || session.status === "reconnecting";

  session.on("status", async (status) => {
    if (!isDown()) return setText(banner, "");
    // A drop that the first attempt mends is not worth moving the page for.
    if (session.trouble.failures === 0) return;
    if (status === "reconnecting" && !banner.textContent) setText(banner, "Reconnecting…");
    const cause = await diagnosis.examine(session.trouble);
    if (!isDown() || !cause) return;
    setText(banner, cause === "gone" ? "" : EXPLANATIONS[cause]);
    if (cause === "gone") onGone();
  });
  return banner;
}
