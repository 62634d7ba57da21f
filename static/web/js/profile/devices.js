import { dropPlayer } from "../app/identity.js";
import { navigate } from "../app/router.js";
import { api, explain } from "../net/api.js";
import { formatMoment } from "../text/dates.js";
import { actionButton } from "../ui/action.js";
import { button } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { toast } from "../ui/toast.js";

/** @typedef {{ id: string, name: string | null, signedInAt: number | null, current: boolean }} Device */

/** The browsers and programs that are signed in as the player, and the way to sign each out. */
export function devicesPanel() {
  const list = h("ul", { class: "person-list", "aria-label": "Devices" });
  const status = h("div", { class: "stack soft" }, "Loading…");

  async function load() {
    try {
      /** @type {{ devices: Device[] }} */
      const { devices } = await api("GET", "/me/devices");
      const rows = devices.map((device) => ({ ...device, key: device.id }));
      syncList(
        list,
        rows.toSorted((a, b) => Number(b.current) - Number(a.current)),
        row,
      );
      fill(status);
    } catch (error) {
      fill(status, h("p", { role: "alert" }, explain(error)), button("small", load, "Try again"));
    }
  }

  /** @param {Device} device */
  function row({ id, name, signedInAt, current }) {
    const title = name ?? "Unknown device";
    const since = signedInAt && `Signed in ${formatMoment(signedInAt)}`;
    const label = `Sign out ${current ? "this device" : title}`;
    const signOut = () => (current ? signOutHere(id) : signOutOther(id, title).then(load));
    return h(
      "li",
      null,
      h(
        "div",
        { class: "person-about" },
        h("b", null, title),
        h("small", null, [current && "This device", since].filter(Boolean).join(" · ")),
      ),
      h("div", { class: "person-actions" }, actionButton("small", label, signOut, "Sign out")),
    );
  }

  load();
  return h("section", { class: "panel", tabindex: -1 }, h("h2", null, "Your devices"), list, status);
}

/**
 * @param {string} id
 * @param {string} title
 */
async function signOutOther(id, title) {
  const sure = await confirmDialog({
    title: `Sign out ${title}?`,
    body: "It stops being you at once, even in a race. Anyone who has your recovery code can sign in again, until you make a new one.",
    confirm: "Sign out",
  });
  if (!sure) return;
  await api("DELETE", `/me/devices/${id}`);
  toast(`Signed out ${title}`);
}

/** @param {string} id */
async function signOutHere(id) {
  const sure = await confirmDialog({
    title: "Sign out this device?",
    body: "You will need your recovery code to come back. Without it, this profile is lost to this browser for good.",
    confirm: "Sign out",
  });
  if (!sure) return;
  await dropPlayer(`/me/devices/${id}`);
  navigate("/", { replace: true });
  toast("You are signed out");
}
