// Starts the three views, and moves between them.

import { openBoard, showBoards } from "./boards.js";
import { showCooling } from "./cooling.js";
import { byId } from "./dom.js";
import { vocabulary } from "./editor.js";
import { catalogue } from "./server.js";
import { openWorksheet, startWorksheet } from "./worksheet.js";

/** Views that have not been shown yet, with what fills them. */
const unseen = new Map([
  ["#cooling", showCooling],
  ["#boards", showBoards],
]);

/** @param {string} hash */
function showView(hash) {
  const links = [...document.querySelectorAll("a")];
  const current = links.find((link) => link.hash === hash) ?? links[0];
  for (const link of links) {
    link.setAttribute("aria-current", String(link === current));
    byId(`${link.hash.slice(1)}-view`).hidden = link !== current;
  }
  unseen.get(hash)?.();
  unseen.delete(hash);
}

addEventListener("hashchange", () => showView(location.hash));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  const isScript = file.name.toLowerCase().endsWith(".hn");
  location.hash = isScript ? "#worksheet" : "#boards";
  showView(location.hash);
  (isScript ? openWorksheet : openBoard)(file);
});

showView(location.hash);
const tour = await fetch("tour.hn").then((file) => file.text());
vocabulary.builtins = catalogue.builtins;
startWorksheet([["a short tour", tour], ...catalogue.studies]);
