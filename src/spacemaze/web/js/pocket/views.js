// What only the pocket edition shows: Python's download, the state of storage, and the backup.

import { h } from "../lib/dom.js";
import { why } from "../text/reasons.js";
import { isolated, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialogs.js";
import { filePicker } from "../ui/fields.js";
import { attempt } from "../ui/messages.js";
import { restore, saveEverything } from "./backup.js";
import { offline } from "./offline.js";
import { progress } from "./runtime.js";
import { saving } from "./saving.js";
import { python } from "./transport.js";

const installed = matchMedia("(display-mode: standalone)");

export function loadingBar() {
  if (python.ready) return null;
  const { retry } = python;
  if (retry) {
    const again = button({ id: "retry", look: "main", label: t("pocket.retry"), act: retry });
    return h("div.loading.panel.broken", { key: "broken", role: "alert" }, h("span", null, t("pocket.broken")), again);
  }
  const downloading = progress.share < 1;
  const words = downloading ? t("pocket.downloading") : t("pocket.starting");
  return h(
    "div.loading.panel",
    { role: "status" },
    h("span", null, words),
    h("progress", { key: words, "aria-label": words, ...(downloading && { max: 1, value: progress.share }) }),
  );
}

export const storageWarning = () =>
  saving.trouble && (saving.trouble === "full" ? t("refusal.storage_full") : t("refusal.storage_blocked"));

export const deviceSection = () =>
  h(
    "section.device",
    null,
    h("h2", null, t("pocket.device")),
    h(
      "div.panel",
      null,
      h(
        "div.stack",
        null,
        h("p", null, saving.persistent ? t("pocket.kept") : t("pocket.at_risk")),
        h("p.quiet", { "data-offline": offline.state }, offlineWords()),
      ),
      button({ id: "back-up", label: t("pocket.save"), act: () => attempt(saveEverything) }),
      filePicker("backup", t("pocket.restore"), ".json,application/json", restoreFrom),
    ),
  );

const offlineWords = () =>
  ({
    ready: [t("pocket.offline.ready"), !installed.matches && ` ${t("pocket.install")}`],
    preparing: t("pocket.offline.preparing"),
    failed: t("pocket.offline.failed"),
    impossible: t("pocket.offline.impossible"),
  })[offline.state];

/** @param {File} file */
async function restoreFrom(file) {
  let body = () => [h("p", { role: "status" }, t("pocket.restoring"))];
  const show = () =>
    openDialog(
      "restored",
      () => isolated(file.name),
      () => body(),
    );
  show();
  body = await restore(file).then(
    (games) => () => outcomeLines(games).map((line) => h("p", null, line)),
    (error) => () => [h("p.failure", { role: "alert" }, why(error))],
  );
  show();
}

/** @param {Record<string, number>} games */
const outcomeLines = (games) => [
  t("pocket.restored"),
  ...["added", "known", "copied", "unreadable"]
    .filter((outcome) => games[outcome])
    .map((outcome) => t(`pocket.restored.${outcome}`, { n: games[outcome] })),
];
