/** Taking a game elsewhere and bringing one in: as a link, as a board's text, or as a file. */

import { t } from "../i18n/index.js";
import { fileOf } from "../pictures/kept.js";
import { IS_STANDALONE } from "../server.js";
import { button, captioned, card, note, row, statusLine } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { chooseFiles, copyText, download } from "../ui/files.js";
import { retitle } from "../ui/layout.js";
import { messageOf, openDialog, toast } from "../ui/notices.js";
import { linkTo, openGame } from "./opening.js";
import { fromFile, toFile } from "./saves.js";

/** @import { Game } from "./opening.js" */

const LONGEST_NAME = 60;

/**
 * @template State
 * @typedef {object} Notation
 * @property {(state: State) => string | Promise<string>} write
 * @property {(text: Blob) => Promise<unknown>} open Start a game on the board in this text.
 * @property {string} help
 * @property {string} [verb] On the button that opens it.
 */

/**
 * @template State
 * @param {Game<State>} game
 * @param {string} title What it is called until it is given a name.
 * @param {Notation<State>} notation
 */
export function sharingCard(game, title, notation) {
  async function copyLink() {
    await copyText(new URL(`#/${linkTo(game.entry().saved)}`, location.href).href);
    toast(t(game.setup.picture === "own" ? "share.linkWithoutPhoto" : "share.linkCopied"));
  }
  async function showText() {
    textDialog(await notation.write(game.session.state), notation);
  }
  return card(
    t("share.title"),
    nameField(game, title),
    box(
      "pairs",
      button(t("share.link"), "link", copyLink),
      button(t("share.text"), "text", showText),
      ...fileButtons(game),
    ),
  );
}

/**
 * @param {Game<any>} game
 * @param {string} title What it is called until it is given a name.
 */
export function nameField({ setup, choose }, title) {
  const label = t("share.name");
  const props = { type: "text", maxlength: LONGEST_NAME, placeholder: title, "aria-label": label };
  const input = h("input", { ...props, value: setup.name });
  input.oninput = () => {
    choose({ name: input.value.trim() });
    retitle(setup.name || title);
  };
  return captioned(label, input);
}

/** @param {Game<any>} game */
export function fileButtons({ entry, setup, files }) {
  async function exportGame() {
    const { saved } = entry();
    const picture = fileOf(setup.picture, files);
    const file = await toFile(saved, saved.puzzle === "restore" ? files : picture ? [picture] : []);
    download(file, file.name);
  }
  const choose = () => chooseFiles({ accept: ".json" }, ([file]) => importGame(file));
  return [
    button(t("share.export"), "download", exportGame),
    button(t("share.import"), "upload", choose),
  ];
}

/** @param {File} file */
export async function importGame(file) {
  const { saved, files } = await fromFile(file);
  if (IS_STANDALONE && saved.puzzle === "restore") throw new Error(t("error.needsLibrary"));
  await openGame({ ...saved, imported: true }, { files }, { precious: true });
}

/**
 * @param {string} text
 * @param {Omit<Notation<any>, "write">} notation
 */
export function textDialog(text, { open, help, verb = t("share.load") }) {
  const label = t("share.text");
  const area = h(
    "textarea",
    { rows: 7, spellcheck: "false", wrap: "off", "aria-label": label },
    text,
  );
  const status = statusLine();
  /** @param {() => Promise<unknown>} action */
  const reporting = (action) => () =>
    action().catch((error) => (status.textContent = messageOf(error)));
  const copy = reporting(async () => {
    await copyText(area.value);
    status.textContent = t("share.copied");
  });
  const load = reporting(async () => {
    await open(new Blob([area.value]));
    dialog.close();
  });
  const buttons = [button(t("share.copy"), "text", copy), button(verb, "play", load, "primary")];
  const dialog = openDialog(label, note(help), area, status, row(...buttons));
  area.select();
}
