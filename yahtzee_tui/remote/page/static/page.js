// Shows what the host draws, and passes taps and keys back. It knows nothing of the game.
"use strict";

const PROTOCOL = 2;

// All in milliseconds.
const PING = 1000;
const SILENCE = 3500;
const RETRY = 1000;
const DOUBLE_TAP = 400;
const LONG_PRESS = 600;

const page = document.querySelector("#page");
const TERMINAL_KEYS = /^(Enter|Escape|Backspace|Arrow(Up|Down)|[ ?\w])$/;

let socket = null;
let lastHeard = 0;
let tapsSent = 0;
let shown = { moment: -1 };
let isRefused = false;

// What outlasts a reload

const memory = { token: newToken(), ...recall() };

function newToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function recall() {
  try {
    return JSON.parse(localStorage.getItem(location.pathname));
  } catch {
    return {}; // Storage is blocked, so the seat lasts only as long as the page.
  }
}

function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem(location.pathname, JSON.stringify(memory));
  } catch {
    // Storage is blocked.
  }
}

// The connection

function connect() {
  const own = (socket = new WebSocket(new URL("page", location.href).href.replace(/^http/, "ws")));
  lastHeard = Date.now();
  own.onopen = () => {
    tapsSent = 0;
    own.send(JSON.stringify({ ...memory.greeting, token: memory.token, protocol: PROTOCOL }));
  };
  own.onmessage = (event) => {
    lastHeard = Date.now();
    if (event.data !== "pong") receive(JSON.parse(event.data));
  };
  own.onclose = drop;
}

function drop() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  if (isRefused) return;
  document.body.dataset.trouble = shown.is_final ? "left" : "lost";
  setTimeout(connect, RETRY);
}

function checkConnection() {
  if (socket?.readyState === WebSocket.OPEN) socket.send("ping");
  // A hidden tab's timers are slowed down, so its silence means nothing.
  if (document.hidden) lastHeard = Date.now();
  if (socket && Date.now() - lastHeard > SILENCE) drop();
}

function send(tap) {
  if (socket?.readyState !== WebSocket.OPEN || document.body.dataset.trouble) return false;
  socket.send(JSON.stringify({ ...tap, moment: shown.moment, number: ++tapsSent }));
  return true;
}

function receive(message) {
  if (message.refused) {
    isRefused = message.final;
    document.querySelector("#why").textContent = message.refused;
    if (isRefused) document.body.dataset.trouble = "refused";
    return;
  }
  delete document.body.dataset.trouble;
  remember({ greeting: message.remember });
  announce(message.say);
  // A drawing from before the last tap would undo that tap for a moment, and a later one is on its way.
  if (message.done < tapsSent) return;
  if (message.is_own_turn && !shown.is_own_turn) ring();
  shown = message;
  document.title = message.title;
  draw(message.html);
  if (message.answer) send(message.answer);
}

// Drawing

function draw(html) {
  const fresh = document.createElement("template");
  const [focused, roll, panel] = [document.activeElement, rollShown(), page.querySelector(".panel")];
  const mover = page.querySelector("[aria-current]");
  fresh.innerHTML = html;
  update(page, fresh.content);
  showSound();
  if (rollShown() && rollShown() !== roll) tumble();
  const opened = page.querySelector(".panel");
  if (opened && opened !== panel) opened.querySelector("h2").focus();
  else if (!focused.isConnected) (document.getElementById(focused.id) ?? page.querySelector("#main"))?.focus({ preventScroll: true });
  if (page.querySelector("[aria-current]") !== mover) page.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  page.querySelector("#card [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
}

// Changes only what differs, so that focus, scrolling, typed text and a finger's target all stay.
function update(parent, wanted) {
  let old = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    const twin = node.id ? [...parent.children].find((child) => child.id === node.id) : old;
    if (twin?.nodeName !== node.nodeName || twin.id !== node.id) {
      parent.insertBefore(node, old);
      continue;
    }
    while (old !== twin) old = removeAndStep(old);
    if (node.nodeType === Node.ELEMENT_NODE) {
      copyAttributes(twin, node);
      update(twin, node);
    } else if (twin.nodeValue !== node.nodeValue) {
      twin.nodeValue = node.nodeValue;
    }
    old = twin.nextSibling;
  }
  while (old) old = removeAndStep(old);
}

function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function copyAttributes(element, wanted) {
  for (const name of element.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") element.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

function rollShown() {
  return page.querySelector("#dice")?.dataset.roll;
}

function tumble() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  page.querySelectorAll("#dice .die:not(.held, [aria-pressed=true])").forEach((die, place) => {
    const thrown = `translateY(-28px) rotate(${place % 2 ? 200 : -200}deg) scale(0.6)`;
    die.animate({ transform: [thrown, "none"] }, { duration: 260 + 40 * place, easing: "ease-out" });
  });
}

function announce(sentences) {
  const news = document.querySelector("#news");
  for (const textContent of sentences) news.append(Object.assign(document.createElement("p"), { textContent }));
  while (news.children.length > 10) news.firstChild.remove();
}

// Sound

let audio = null; // A browser allows sound only once the page has been touched.

function showSound() {
  page.querySelector("#sound")?.setAttribute("aria-checked", !memory.isMuted);
}

function ring() {
  if (!audio) return;
  navigator.vibrate?.(150);
  if (memory.isMuted) return;
  audio.resume();
  [660, 880].forEach((pitch, at) => {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + 0.13 * at];
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

// Taps and keys

let press = null;
let lastTap = { time: 0 };
let isTabbing = false;

function isSlip(event, control) {
  if (!event.detail || !press) return false; // It came from a key or a screen reader.
  // A slow tap on a die writes nothing, so it counts.
  const isSlow = press.pointerType === "touch" && event.timeStamp - press.timeStamp > LONG_PRESS;
  const isLong = isSlow && !control.matches(".die");
  // The first of two taps may have put another button under the finger.
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 30;
  const mayRepeat = control === lastTap.control && control.matches(".die, .erase");
  const isDouble = isNear && event.timeStamp - lastTap.time < DOUBLE_TAP && !mayRepeat;
  lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY, control };
  return isLong || isDouble;
}

document.addEventListener("pointerdown", (event) => {
  press = event;
  isTabbing = false;
});

document.addEventListener("click", (event) => {
  audio ??= window.AudioContext ? new AudioContext() : null;
  const control = event.target.closest("button, #shade");
  if (control?.id === "again") return location.reload();
  if (control?.id === "sound") {
    remember({ isMuted: !memory.isMuted });
    return showSound();
  }
  if (!control?.dataset.do || isSlip(event, control)) return;
  if (control.dataset.do !== "hold") return send({ do: control.dataset.do, value: control.value });
  const isHeld = control.getAttribute("aria-pressed") !== "true";
  if (send({ do: isHeld ? "hold" : "release", value: control.value })) control.setAttribute("aria-pressed", isHeld);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send({ do: event.target.dataset.do, ...Object.fromEntries(new FormData(event.target)) });
});

document.addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab";
  const isPlaying = page.querySelector("#table:not([inert])");
  const isForTheFocus = event.target.matches("input, select") || (isTabbing && /^(Enter| )$/.test(event.key));
  if (event.ctrlKey || event.metaKey || event.altKey || !TERMINAL_KEYS.test(event.key)) return;
  if (event.key !== "Escape" && (isForTheFocus || (!isPlaying && !/^[yn]$/.test(event.key)))) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) send({ do: "key", value: event.key });
});

remember({});
connect();
setInterval(checkConnection, PING);
