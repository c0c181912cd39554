// Shows the kernel's SVG and reports the pointer in its coordinates. All mathematics is in Python.

// More unanswered inputs than this would queue up behind a slow kernel or network.
const MOST_IN_FLIGHT = 4;
const FINGER = 28; // px from a handle's middle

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

  function startDrag(event) {
    if (event.isTrusted) picture.setPointerCapture(event.pointerId);
    setDragging(true);
    send(input("down", event));
  }
  function isOnHandle({ clientX, clientY }) {
    const boxes = [...picture.querySelectorAll(".handle")].map((handle) => handle.getBoundingClientRect());
    return boxes.some(({ x, y, width, height }) => Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) < FINGER);
  }

  // Away from a handle, a finger may mean to scroll. It drags only once it goes sideways, or is lifted.
  let undecided = null;
  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.target.matches(".draggable, .handle")) return;
    event.preventDefault();
    if (event.pointerType === "touch" && !isOnHandle(event)) undecided = event;
    else startDrag(event);
  });
  picture.addEventListener("touchstart", (event) => dragging && event.preventDefault(), { passive: false });
  function decide(isDrag) {
    if (isDrag) startDrag(undecided);
    undecided = null;
  }
  picture.addEventListener("pointermove", (event) => {
    if (undecided && Math.abs(event.clientX - undecided.clientX) > FINGER / 2) decide(true);
    if (!dragging) return;
    waiting = input("move", event);
    sendIfRoom();
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    picture.addEventListener(ending, (event) => {
      if (undecided) decide(ending === "pointerup");
      if (!dragging) return;
      setDragging(false);
      send(ending === "pointerup" ? input("up", event) : { phase: "up" });
    });
  }

  // The kernel stacks the panels to fit. It need not hear of a width that a picture which was never stacked fits in.
  const sizes = new ResizeObserver(() => {
    const room = el.clientWidth;
    if (!room || (!model.get("room") && room >= picture.firstChild.viewBox.baseVal.width)) return;
    model.set("room", room);
    model.save_changes();
  });
  sizes.observe(el);
  model.on("change:frame", show);
  show();
  return () => {
    model.off("change:frame", show);
    sizes.disconnect();
  };
}

export default { render };
