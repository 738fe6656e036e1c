// Takes a seat, opens textual-serve's terminal on it, and comes back after a dropped connection.
"use strict";

const table = location.pathname.replace(/\/$/, "");
const form = document.querySelector("form");
const terminal = document.querySelector("#terminal");
const openTerminal = window.onload; // textual.js would open it at once.
window.onload = null;

const COLUMNS = { phone: 60, desk: 112 };
const ROWS = { phone: 20, desk: 37 };
const LINE = 1.36; // A row's height, in font sizes.
const SECONDS_BETWEEN_TRIES = 2;

function say(text) {
  document.querySelector("#word").textContent = text;
}

function token() {
  if (!localStorage.getItem(table)) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    localStorage.setItem(table, bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return localStorage.getItem(table);
}

// Gives the status, which is 0 if the host cannot be reached, and the words that came with it.
async function askForSeat(asked) {
  try {
    const body = JSON.stringify({ token: token(), ...asked });
    const answer = await fetch(`${table}/seat`, { method: "POST", body });
    return [answer.status, [403, 409, 429].includes(answer.status) ? await answer.text() : ""];
  } catch {
    return [0, ""];
  }
}

function fontSize() {
  const fitting = (kind) => Math.min(innerWidth / (COLUMNS[kind] + 3) / 0.6, innerHeight / ROWS[kind] / LINE);
  return Math.floor(fitting("desk") >= 13 ? Math.min(fitting("desk"), 20) : Math.min(fitting("phone"), 16));
}

// xterm.js passes on no taps, so each becomes a click. There is nothing to type, so no keyboard opens.
function tapsAsClicks(screen, keys) {
  let start = null;
  if (matchMedia("(pointer: coarse)").matches) keys.inputMode = "none";
  screen.addEventListener("touchstart", (event) => (start = event.changedTouches[0]), { passive: true });
  screen.addEventListener("touchend", (event) => {
    const { clientX, clientY } = event.changedTouches[0];
    const swipe = start.clientY - clientY;
    const place = { clientX, clientY, bubbles: true, cancelable: true };
    event.preventDefault();
    if (Math.abs(swipe) > 20) {
      screen.dispatchEvent(new WheelEvent("wheel", { ...place, deltaY: swipe }));
      return;
    }
    screen.dispatchEvent(new MouseEvent("mousedown", { ...place, buttons: 1 }));
    screen.dispatchEvent(new MouseEvent("mouseup", place));
  });
}

async function sitDown() {
  form.hidden = true;
  say("Setting the table…");
  await document.fonts.load('16px "Roboto Mono"');
  terminal.className = "textual-terminal";
  terminal.dataset.fontSize = fontSize();
  // On an upright phone, this keeps the row of keys beside the table.
  if (innerHeight > innerWidth) terminal.style.maxHeight = `${fontSize() * LINE * (ROWS.phone + 6)}px`;
  terminal.dataset.sessionWebsocketUrl = `${location.origin.replace("http", "ws")}${table}/screen/${token()}`;
  openTerminal();
  const keys = terminal.querySelector("textarea");
  tapsAsClicks(terminal.querySelector(".xterm-screen"), keys);
  keys.focus();
  new MutationObserver((_, watcher) => {
    if (document.body.classList.contains("-closed")) {
      watcher.disconnect();
      say("The connection has dropped. Your seat is waiting, and this page is trying again…");
      setTimeout(comeBack, 500);
    }
  }).observe(document.body, { attributes: true });
}

async function comeBack() {
  const [status, words] = await askForSeat({ returning: true });
  if (status === 200) return location.reload();
  if (words) say(words);
  if (status !== 403 && status !== 409) setTimeout(comeBack, 1000 * SECONDS_BETWEEN_TRIES);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [status, words] = await askForSeat({ name: form.elements.name.value });
  if (status === 200) return sitDown();
  say(words || "The table cannot be reached. Ask the host whether it is open, and try again.");
});

(async () => {
  if (localStorage.getItem(table) && (await askForSeat({}))[0] === 200) return sitDown();
  form.hidden = false;
  form.elements.name.focus();
})();
