// What ipywidgets leaves out for keyboards and screen readers, supplied for the card this sits in.

function label(card) {
  for (const slider of card.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector(".widget-label").textContent;
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
  }
  for (const step of card.querySelectorAll(".pt-step")) {
    step.setAttribute("role", step.querySelector("[type=radio]") ? "radiogroup" : "group");
    step.setAttribute("aria-label", step.querySelector(".pt-step-label")?.textContent ?? "");
    const editor = step.querySelector("textarea");
    editor?.setAttribute("aria-label", step.getAttribute("aria-label"));
    editor?.setAttribute("spellcheck", "false");
    const group = (step.dataset.group ??= `pt-${Math.random()}`); // the arrow keys move among radios of one name
    for (const radio of step.querySelectorAll("[type=radio]")) radio.name = group;
  }
  // JupyterLab would otherwise take the arrow keys, and move to another cell.
  for (const control of card.querySelectorAll("select, textarea, [type=radio], [role=slider]")) {
    control.setAttribute("data-lm-suppress-shortcuts", "true");
  }
}

function commitOnEnter(event) {
  // A box would otherwise report Enter before it reports its text, and an old answer would be checked.
  if (event.key === "Enter" && event.target.matches("input[type=text]")) {
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

// A box tells the kernel its text only when it is left, and a learner may close the page before that.
function typed(card) {
  const state = (control) => (control.type === "radio" ? control.checked : control.value);
  return [...card.querySelectorAll(".pt-step")].map((step) => [...step.querySelectorAll("input, textarea")].map(state));
}

function readMinus({ target, key }) {
  // A slider writes its value with a true minus sign, which it then cannot read.
  if (target.matches(".widget-readout") && (!key || key === "Enter") && target.textContent.includes("−")) {
    target.textContent = target.textContent.replace("−", "-");
  }
}

function render({ model, el }) {
  el.classList.add("pt-unseen");
  el.setAttribute("role", "status");
  model.on("change:announcement", () => {
    el.replaceChildren(Object.assign(document.createElement("p"), { textContent: model.get("announcement").words }));
  });

  // The card exists only once this element is laid out, and its other widgets may arrive later still.
  let card;
  const arrivals = new MutationObserver((changes) => {
    if (changes.some(({ target }) => !target.closest(".pt-picture, .pt-caption"))) label(card);
  });
  const layout = new ResizeObserver(() => {
    card = el.closest(".pt-card");
    if (!card) return;
    layout.disconnect();
    label(card);
    arrivals.observe(card, { childList: true, subtree: true });
    card.addEventListener("keydown", commitOnEnter, true);
    for (const ending of ["keydown", "blur"]) card.addEventListener(ending, readMinus, true);
    if (card.matches(".pt-exercise")) card.addEventListener("input", () => model.send(typed(card)));
  });
  layout.observe(el);
  return () => [layout, arrivals].forEach((observer) => observer.disconnect());
}

export default { render };
