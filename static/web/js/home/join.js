import { navigate } from "../app/router.js";
import { ApiError, api, codeOf } from "../net/api.js";
import { readRoomCode } from "../net/room-code.js";
import { form, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {() => Promise<void>} saveName */
export function joinPanel(saveName) {
  const input = textInput("Room code or link", {
    placeholder: "Room code or link",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });

  async function join() {
    const found = readRoomCode(input.value);
    if (!found)
      throw new ApiError("bad_request", "A room code is six letters and digits. An invite link works too.");
    await api("GET", `/rooms/${found.code}`).catch((error) => {
      throw codeOf(error) === "not_found"
        ? new ApiError("not_found", `No room has the code ${found.code}.`)
        : error;
    });
    await saveName();
    if (input.isConnected) navigate(`/${found.watch ? "watch" : "r"}/${found.code}`);
  }

  return h(
    "section",
    { class: "home-join" },
    h("h2", null, "Got an invite?"),
    form("inline-form", join, input, h("button", { class: "button solid" }, "Join")),
  );
}
