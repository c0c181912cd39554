// A lesson on a narrow screen: no margin for cell numbers, and no formula that is cut off.

const STYLE = `
.pt-lesson.pt-narrow :is(.jp-InputPrompt, .jp-OutputPrompt, .jp-OutputArea-promptOverlay) { display: none; }
.pt-lesson.pt-narrow .jp-RenderedHTMLCommon { padding-right: 0; }
/* A derivation has four columns, and the last holds the reasons. Each reason goes under its line. */
.pt-stacked mjx-mtable { min-width: 0 !important; }
.pt-stacked mjx-itable:has(> mjx-mtr > :nth-child(4)) {
  display: inline-grid; grid-template-columns: auto 1fr; align-items: baseline;
  > mjx-mtr { display: contents; }
  > mjx-mtr > mjx-mtd { display: block; }
  > mjx-mtr > :nth-child(1) { grid-column: 1; }
  > mjx-mtr > :nth-child(3) { display: none; }
  > mjx-mtr > :nth-child(4) { grid-column: 1 / -1; padding: 0 0 0.5em !important; text-align: right !important; font-size: 90%; }
}`;
const NARROW = 800; // px

function fit(container) {
  const math = container.querySelector("mjx-math");
  const excess = () => math.getBoundingClientRect().width / container.clientWidth;
  math.style.fontSize = "";
  math.classList.remove("pt-stacked");
  if (excess() > 1.1) math.classList.add("pt-stacked");
  if (excess() > 1) math.style.fontSize = `${99 / excess()}%`;
}

export function fitToScreen(panel) {
  const notebook = panel.content.node;
  const widths = new WeakMap();
  const sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect: { width } } of entries) {
      if (!width || width === widths.get(target)) continue;
      widths.set(target, width);
      requestAnimationFrame(() => (target === notebook ? notebook.classList.toggle("pt-narrow", width < NARROW) : fit(target)));
    }
  });
  const findFormulas = (node) => node.querySelectorAll?.("mjx-container[display]").forEach((formula) => sizes.observe(formula));
  const arrivals = new MutationObserver((changes) => changes.forEach(({ target }) => findFormulas(target)));
  notebook.classList.add("pt-lesson");
  sizes.observe(notebook);
  findFormulas(notebook);
  arrivals.observe(notebook, { childList: true, subtree: true });
  panel.disposed.connect(() => [sizes, arrivals].forEach((observer) => observer.disconnect()));
}

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
