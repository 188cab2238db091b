/** @import { Opening } from "./shapes" */
import { find } from "../common/dom.js";
import { request } from "../common/request.js";
import { Desk } from "./desk.js";
import { Draft } from "./draft.js";
import { Easel } from "./easel.js";
import { Panel } from "./panel.js";
import { button, complain, notify } from "./parts.js";
import { watchForProblems } from "./problems.js";
import { Saving } from "./saving.js";
import { listed } from "./values.js";

/** @param {Opening} opening */
function open({ document: scenario, kit, ...standing }) {
  const draft = new Draft(standing, scenario);
  const resumed = draft.resume();
  const desk = new Desk(draft, kit);
  const [panel, easel, saving] = [new Panel(desk), new Easel(desk), new Saving(desk)];
  const check = watchForProblems(desk, ({ path, hexes }) => {
    const target = panel.reveal(path);
    const paint =
      target.matches(".row") &&
      !listed(draft.get(path)).length &&
      target.querySelector(":scope > .hexes > .paint");
    if (paint instanceof HTMLElement) paint.click();
    easel.pointOut(hexes);
  });
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    undo: () => draft.undo(),
    redo: () => draft.redo(),
    save: () => saving.save(),
    "save-copy": () => saving.save(true),
    export: () => saving.leaveFor((id) => `/editor/scenarios/${id}/export`, false).catch(complain),
    lab: () => saving.leaveFor((id) => `/lab?scenario=${id}`, true).catch(complain),
    play: () => saving.leaveFor((id) => `/scenarios/${id}`, true).catch(complain),
    "zoom-in": () => easel.map?.zoom(1),
    "zoom-out": () => easel.map?.zoom(-1),
    "zoom-all": () => easel.map?.camera.showAll(),
  };
  for (const [id, act] of Object.entries(buttons))
    find(`#${id}`, HTMLButtonElement).addEventListener("click", act);
  const fading = find("#fading input", HTMLInputElement);
  fading.addEventListener("input", () => document.body.style.setProperty("--tracing", fading.value));

  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    const { map, strokes } = easel;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      const id = { s: "save", y: "redo", z: event.shiftKey ? "redo" : "undo" }[key];
      if (!id) return;
      buttons[id]();
    } else if (key === "escape") {
      if (!strokes?.drop()) desk.take(null);
    } else if (!map || event.target !== map) return;
    else if (key === " ") map.pointed && strokes?.press(map.pointed);
    else if (!map.press(event)) return;
    event.preventDefault();
  });

  desk.addEventListener("tool", () => !resumed && !standing.origin && notify(), { once: true });

  // House rules and figures may have been changed in another window.
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    desk.kit = await draft.ask("kit").catch(() => desk.kit);
    desk.tell("arrange");
  });

  if (resumed)
    notify(
      "These are the changes that you had not saved.",
      button("Give them up", () => saving.revert()),
    );
  if (!resumed && !standing.origin)
    notify("Pick a terrain and drag over the map. Then go through the tabs, from left to right.");
  panel.arrange();
  saving.show();
  easel.print();
  check();
}

request(`/api${location.pathname}`).then(open, complain);
