const PAGE = `
<div class="pt-desk-bar">
  <span class="pt-title"></span>
  <select aria-label="Question"></select>
</div>
<details><summary>The question</summary><div data-part="prompt" class="pt-aside"></div></details>
<div class="pt-desk-panes">
  <div class="pt-desk-answer">
    <div class="pt-desk-bar">
      <strong data-part="place"></strong>
      <span>
        <button data-act='["undo"]' title="Ctrl+Z">Undo</button>
        <button data-act='["move", -1]' aria-label="Previous answer"><kbd>←</kbd></button>
        <button data-act='["move", 1]' aria-label="Next answer"><kbd>→</kbd></button>
        <button data-act='["next_unmarked"]'><kbd>Enter</kbd> Next unmarked</button>
      </span>
    </div>
    <div data-part="answer" tabindex="0" role="group" aria-label="The answer"></div>
  </div>
  <div class="pt-desk-marks">
    <div role="status"><div data-part="score" class="pt-title"></div><div data-part="notice" class="pt-aside"></div></div>
    <div data-part="rubric" role="group" aria-label="Rubric"></div>
    <button data-act='["zero"]' data-part="zero"><kbd>0</kbd> None of these</button>
    <label><kbd>=</kbd> Points <input data-part="points" inputmode="decimal" size="5"></label>
    <div data-part="comments" role="group" aria-label="Comments"></div>
    <label><kbd>/</kbd> Comment <input data-part="comment" placeholder="Start typing"></label>
    <datalist></datalist>
  </div>
</div>`;
const SILENT = "Not saved yet: the kernel does not answer. If it has stopped, run this cell again.";
const MOVES = { ArrowLeft: ["move", -1], ArrowRight: ["move", 1], Enter: ["next_unmarked"] };

function render({ model, el }) {
  el.innerHTML = PAGE;
  el.className = "pt-desk-view tex2jax_ignore mathjax_ignore";
  el.tabIndex = 0;
  el.setAttribute("role", "group");
  el.setAttribute("aria-label", "Marking");
  el.dataset.lmSuppressShortcuts = "true"; // or Jupyter would take 1 to mean "make this cell a heading"
  el.querySelector(".pt-title").textContent = model.get("title");
  const part = Object.fromEntries([...el.querySelectorAll("[data-part]")].map((node) => [node.dataset.part, node]));
  const [questions, suggestions] = ["select", "datalist"].map((tag) => el.querySelector(tag));
  part.comment.setAttribute("list", (suggestions.id = `pt-comments-${Math.random()}`));

  let view, silence;
  function act(...action) {
    silence ??= setTimeout(() => (part.notice.textContent = SILENT), 2000);
    try {
      model.send({ action });
    } catch {
      part.notice.textContent = SILENT;
    }
  }

  function ticks(box, action, rows) {
    const focused = box.contains(document.activeElement) && document.activeElement.dataset.act;
    box.innerHTML = rows.map(([place, key, html, on]) =>
      `<button role="checkbox" aria-checked="${on}" data-act='["${action}", ${place}]'><kbd>${key}</kbd> <span>${html}</span></button>`).join("");
    if (focused) ([...box.children].find((button) => button.dataset.act === focused) ?? el).focus();
  }

  model.on("msg:custom", (next) => {
    silence = clearTimeout(silence);
    if (next.pile !== view?.pile) part.prompt.innerHTML = next.prompt;
    if (next.key !== view?.key) {
      part.answer.innerHTML = next.answer;
      part.answer.scrollTop = 0;
    }
    if (document.activeElement !== part.points) part.points.value = next.points;
    for (const name of ["place", "score", "notice"]) part[name].textContent = next[name];
    questions.replaceChildren(...next.questions.map((text, pile) => new Option(text, pile, false, pile === next.pile)));
    suggestions.replaceChildren(...next.suggestions.map((text) => new Option(text)));
    ticks(part.rubric, "tick", next.rubric);
    ticks(part.comments, "reuse", next.comments);
    part.zero.hidden = !next.rubric.length;
    view = next;
  });

  // What is typed in a box is sent when the box is left, so before any click can move to another answer.
  let typedPoints = false, goOn = false;
  part.points.addEventListener("input", () => (typedPoints = true));
  part.points.addEventListener("focus", () => part.points.select());
  part.points.addEventListener("blur", () => {
    if (typedPoints) act(goOn ? "give_and_go_on" : "give", part.points.value);
    else if (goOn) act("next_unmarked");
    typedPoints = goOn = false;
  });
  part.comment.addEventListener("blur", () => {
    if (!document.hasFocus()) return; // another window is in front, and the comment may be half written
    if (part.comment.value) act("comment", part.comment.value);
    part.comment.value = "";
  });
  questions.addEventListener("change", () => {
    act("open", Number(questions.value));
    el.focus();
  });
  el.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-act]");
    if (button && detail) el.focus({ preventScroll: true }); // after a click, Enter moves on and does not click again
    if (button) act(...JSON.parse(button.dataset.act));
  });

  function inBox({ key, target }) {
    if (key !== "Enter" && key !== "Escape") return false;
    goOn = key === "Enter" && target === part.points;
    if (key === "Escape") [part.comment.value, part.points.value, typedPoints] = ["", view.points, false];
    el.focus({ preventScroll: true });
    return true;
  }

  // A letter alone starts a comment, so that words typed in the wrong place change no mark.
  let afterPlus = false;
  function shortcut({ key, target }) {
    const [isDigit, isLetter, picks] = [/^\d$/.test(key), /^[\p{L}$]$/u.test(key), afterPlus];
    afterPlus = key === "+";
    if (key === "Enter" && target.matches("button, summary")) return false;
    if (key in MOVES) act(...MOVES[key]);
    else if (key === "ArrowDown" || key === "ArrowUp") part.answer.scrollBy(0, key === "ArrowUp" ? -120 : 120);
    else if (key === "[" || key === "]") act("open", view.pile + (key === "]" ? 1 : -1));
    else if (key === "/") part.comment.focus();
    else if (key === "=") part.points.focus();
    else if (isDigit ? !view.rubric.length : key === "." || key === ",") return part.points.focus(); // the key itself then lands in the box
    else if (isDigit) act(...(key === "0" ? ["zero"] : ["tick", key - 1]));
    else if (picks && /^[a-z]$/.test(key)) act("reuse", key.charCodeAt(0) - 97);
    else if (isLetter) return part.comment.focus();
    else return false;
    return true;
  }

  el.addEventListener("keydown", (event) => {
    const isChord = event.metaKey || (event.ctrlKey && !event.altKey); // Ctrl with Alt is how Windows sends AltGr
    if (!view || event.isComposing || event.target === questions) return;
    const isTyping = event.target.matches("input");
    if (isChord && event.key === "z" && !isTyping) act("undo");
    else if (isChord) return;
    else if ((isTyping ? inBox : shortcut)(event)) event.preventDefault();
    event.stopPropagation();
  });
  act("move", 0);
}

export default { render };
