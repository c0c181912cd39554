// Shows the kernel's SVG and reports the pointer in its coordinates. All mathematics is in Python.

// More unanswered inputs than this would queue up behind a slow kernel or network.
const MOST_IN_FLIGHT = 4;

// Changes only what differs, so that the browser does not lay out and paint the axes and labels again.
function patch(shown, next) {
  if (shown.isEqualNode(next)) return;
  const outline = (node) => [node.nodeName, node.childNodes.length, node.getAttributeNames?.()].join();
  if (!next.attributes || outline(shown) !== outline(next)) return shown.replaceWith(next);
  for (const { name, value } of next.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  [...next.childNodes].forEach((child, place) => patch(shown.childNodes[place], child));
}

function render({ model, el }) {
  el.innerHTML = '<div class="pt-picture"><svg></svg></div><p class="pt-caption" aria-live="polite"></p>';
  const [picture, caption] = el.children;
  let sent = 0;
  let waiting = null;
  let dragging = false;
  let box = null;

  function send(input) {
    waiting = null;
    sent = Math.max(sent, model.get("frame").ack) + 1;
    model.send({ ...input, number: sent });
  }
  function sendIfRoom() {
    if (waiting && sent - model.get("frame").ack < MOST_IN_FLIGHT) send(waiting);
  }
  function input(phase, event) {
    if (phase === "down") box = picture.firstChild.getBoundingClientRect(); // once, as it forces a layout
    const zoom = picture.firstChild.viewBox.baseVal.width / box.width;
    return { phase, x: (event.clientX - box.left) * zoom, y: (event.clientY - box.top) * zoom };
  }
  function setDragging(value) {
    dragging = value;
    picture.classList.toggle("pt-dragging", value);
    caption.setAttribute("aria-busy", value); // a screen reader hears only where the drag ends
    // JupyterLab reloads the tab's icon twice for each message, which costs a quarter of the frames.
    for (const icon of document.querySelectorAll("link.idle, link.busy")) icon.classList.toggle("favicon", !value);
  }

  const parsed = document.createElement("template");
  function show() {
    const { svg, text } = model.get("frame");
    parsed.innerHTML = svg;
    patch(picture.firstChild, parsed.content.firstChild);
    if (caption.textContent !== text) caption.textContent = text;
    sendIfRoom();
  }

  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.target.matches(".draggable, .handle")) return;
    event.preventDefault();
    if (event.isTrusted) picture.setPointerCapture(event.pointerId);
    setDragging(true);
    send(input("down", event));
  });
  picture.addEventListener("pointermove", (event) => {
    if (!dragging) return;
    waiting = input("move", event);
    sendIfRoom();
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    picture.addEventListener(ending, (event) => {
      if (!dragging) return;
      setDragging(false);
      send(ending === "pointerup" ? input("up", event) : { phase: "up" });
    });
  }
  model.on("change:frame", show);
  show();
  return () => model.off("change:frame", show);
}

export default { render };
