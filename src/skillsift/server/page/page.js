// The page's behaviour: send a posting, show its result, step through its mentions.

import { detail, markedText, mentionTables, summary } from "./elements.js";

const EXAMPLE = `Data Engineer, Leeds

We run the ticketing for forty regional theatres, and we are growing.

What you will do
• Build and maintain data pipelines in Python and SQL
• Explain findings to colleagues in marketing and finance

Requirements
• Three years of experience with PostgreSQL
• Knowledge of statistics
• Good communication skills

Nice to have
• Knowledge of machine learning
• Experience in managing budgets

No experience with Java is required. We offer 28 days of holiday and a free ticket to every show.`;

const $ = (id) => document.getElementById(id);

let record = null;
let chosen = null;
let busy = false;

async function extract(text) {
  const headers = { "Content-Type": "application/json" };
  const key = $("key").value.trim();
  if (key) headers.Authorization = `Bearer ${key.replace(/[^!-~]/g, "?")}`;
  const body = JSON.stringify({ texts: [text] });
  const response = await fetch("v1/extract", { method: "POST", headers, body }).catch(() => {
    throw new Error("The service cannot be reached. Is it still running?");
  });
  if (response.status === 401) {
    $("key-field").hidden = false;
    $("key").focus();
    throw new Error(key ? "That is not the service's API key." : "This service needs its API key.");
  }
  if (response.status === 413) throw new Error("This text is too long for the service.");
  const answer = await response.json().catch(() => ({})); // a proxy may answer in HTML
  if (!answer.results) throw new Error(answer.detail ?? `The service answered ${response.status}.`);
  const [result] = answer.results;
  if (result.status === "failed") throw new Error(`This posting failed: ${result.error}`);
  return { ...result, text: result.text ?? text };
}

async function submit(event) {
  event.preventDefault();
  if (busy) return;
  const text = $("input").value;
  tell($("error"), null);
  setBusy(true);
  try {
    if (!text.trim()) throw new Error("Paste a posting first, or try the example.");
    show(await extract(text));
    $("marked").focus({ preventScroll: true });
  } catch (error) {
    show(null);
    tell($("error"), error.message);
  } finally {
    setBusy(false);
  }
}

function setBusy(value) {
  busy = $("input").readOnly = value;
  // Not `disabled`, which would take the keyboard's focus away.
  $("submit").ariaDisabled = $("example").ariaDisabled = value;
  $("submit").textContent = value ? "Finding skills…" : "Find skills";
}

function tell(notice, message) {
  notice.textContent = message ?? "";
  notice.hidden = !message;
}

function show(result) {
  choose(null);
  record = result;
  $("blank").hidden = Boolean(result);
  $("result").hidden = $("download").hidden = !result;
  setEditing(!result);
  $("status").textContent = result ? `Mentions found: ${result.mentions.length}.` : "";
  if (!result) return;
  $("marked").replaceChildren(markedText(result.text, result.mentions));
  $("summary").replaceChildren(...summary(result));
  $("mentions").replaceChildren(...mentionTables(result.mentions));
  $("result").scrollTop = $("marked").scrollTop = 0;
  tell($("warning"), result.warning);
}

function setEditing(editing) {
  $("form").hidden = $("example").hidden = !editing;
  $("reading").hidden = $("edit").hidden = editing;
}

function choose(number) {
  chosen = number;
  for (const node of document.querySelectorAll(".chosen")) node.classList.remove("chosen");
  $("detail").hidden = number === null;
  if (number === null) return;
  setEditing(false);
  $("position").textContent = `${number + 1} of ${record.mentions.length}`;
  $("chosen").replaceChildren(...detail(record.mentions[number]));
  $("status").textContent = $("chosen").innerText;
  const nodes = [...document.querySelectorAll(`[data-mention="${number}"]`)];
  for (const node of nodes) node.classList.add("chosen");
  // The row is brought into view only where the list scrolls by itself, beside the text.
  const list = $("result");
  if (list.scrollHeight > list.clientHeight) nodes.at(-1).scrollIntoView({ block: "nearest" });
  nodes[0].scrollIntoView({ block: "nearest" });
}

function step(by) {
  const count = record.mentions.length;
  if (count) choose(((chosen ?? (by > 0 ? -1 : 0)) + by + count) % count);
}

function close() {
  if ($("detail").contains(document.activeElement)) $("marked").focus({ preventScroll: true });
  choose(null);
}

function download() {
  // One line, so that it is also a JSON Lines file for `skillsift report`.
  const file = new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: "skills.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function pick({ target }) {
  const node = target.closest("[data-mention]");
  if (node && !target.closest("a")) choose(Number(node.dataset.mention));
}

$("form").addEventListener("submit", submit);
$("input").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
});
// The list must not go on describing a text that has changed.
$("input").addEventListener("input", () => {
  show(null);
  tell($("error"), null);
});
$("example").addEventListener("click", (event) => {
  if (!busy) $("input").value = EXAMPLE;
  submit(event);
});
$("edit").addEventListener("click", () => {
  choose(null);
  setEditing(true);
  $("input").focus();
});
$("reading").addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(by);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
$("marked").addEventListener("click", pick);
$("mentions").addEventListener("click", pick);
$("previous").addEventListener("click", () => step(-1));
$("next").addEventListener("click", () => step(1));
$("close").addEventListener("click", close);
$("download").addEventListener("click", download);
