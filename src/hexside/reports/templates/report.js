// The player of a report's games. The page is whole without it.

/**
 * @typedef {object} Frame
 * @property {string} title
 * @property {string} standing
 * @property {string} picture SVG from the renderer
 * @property {[kind: string, colour: string, text: string, rule: string][]} log
 */

const PAUSE_MS = 1100;

/** @param {string} base64 */
function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionFormat} format
 */
function inflated(bytes, format) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)));
}

/**
 * Offers the record itself in place of its ZIP file, whose one entry follows a header of 30 bytes and a name.
 * @param {HTMLAnchorElement} link
 */
async function unpackRecord(link) {
  const zip = bytesOf(link.href.slice(link.href.indexOf(",") + 1));
  const header = new DataView(zip.buffer);
  const start = 30 + header.getUint16(26, true) + header.getUint16(28, true);
  const record = await inflated(
    zip.subarray(start, start + header.getUint32(18, true)),
    "deflate-raw",
  ).blob();
  link.href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  link.download = link.download.replace(/zip$/, "json");
}

/** @param {Frame["log"][number]} event */
function logLine([kind, colour, text, rule]) {
  const line = document.createElement("li");
  line.className = kind;
  line.style.borderColor = colour;
  line.append(text);
  if (rule) line.append(" ", Object.assign(document.createElement("small"), { textContent: `(${rule})` }));
  return line;
}

/** @param {HTMLElement} player */
async function setUp(player) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (player.querySelector(selector));
  /** @type {{ frames: Frame[], art: string }} */
  const { frames, art } = await inflated(bytesOf(player.dataset.reel ?? ""), "deflate").json();
  document.querySelector(".store defs")?.insertAdjacentHTML("beforeend", art);
  const slider = /** @type {HTMLInputElement} */ (part("input"));
  const [play, zoom] = [part("[data-play]"), part("[data-zoom]")];
  const last = frames.length - 1;
  let timer = 0;

  /** @param {number} number */
  function show(number) {
    slider.valueAsNumber = number;
    const { title, standing, picture, log } = frames[slider.valueAsNumber];
    slider.ariaValueText = title;
    part("[data-title]").textContent = title;
    part("[data-standing]").textContent = standing;
    part("[data-position]").innerHTML = picture;
    part("[data-log]").replaceChildren(...log.map(logLine));
    part("[data-log]").scrollTop = 0;
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  function advance() {
    show(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) pause();
  }

  play.addEventListener("click", () => {
    if (timer) return pause();
    play.textContent = "Pause";
    timer = setInterval(advance, PAUSE_MS);
    slider.valueAsNumber === last ? show(0) : advance();
  });
  for (const button of player.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => {
      pause();
      show(slider.valueAsNumber + Number(button.getAttribute("data-step")));
    });
  }
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  zoom.addEventListener("click", () => {
    const pane = part(".window");
    zoom.ariaPressed = String(pane.classList.toggle("zoomed"));
    const [seen, fight] = [pane, part("[data-position]")].map((each) => each.getBoundingClientRect());
    pane.scrollBy(
      fight.x - seen.x + (fight.width - seen.width) / 2,
      fight.y - seen.y + (fight.height - seen.height) / 2,
    );
  });
  slider.max = String(last);
  show(0);
  part(".controls").hidden = false;
  addEventListener("beforeprint", () => show(last));
  await unpackRecord(/** @type {HTMLAnchorElement} */ (part("a[download]")));
}

addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
for (const player of document.querySelectorAll(".player")) setUp(/** @type {HTMLElement} */ (player));
