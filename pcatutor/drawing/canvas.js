// Shows the kernel's SVG and reports the pointer in its coordinates. All mathematics is in Python.

// More unanswered inputs than this would queue up behind a slow kernel or network.
const MOST_IN_FLIGHT = 4;

function render({ model, el }) {
  el.innerHTML = '<div class="pt-picture"></div><p class="pt-caption" aria-live="polite"></p>';
  const [picture, caption] = el.children;
  let sent = 0;
  let waiting = null;
  let dragging = false;

  function send(input) {
    waiting = null;
    sent = Math.max(sent, model.get("frame").ack) + 1;
    model.send({ ...input, number: sent });
  }
  function sendIfRoom() {
    if (waiting && sent - model.get("frame").ack < MOST_IN_FLIGHT) send(waiting);
  }
  function input(phase, event) {
    const box = picture.firstChild.getBoundingClientRect();
    const zoom = picture.firstChild.viewBox.baseVal.width / box.width;
    return { phase, x: (event.clientX - box.left) * zoom, y: (event.clientY - box.top) * zoom };
  }
  function setDragging(value) {
    dragging = value;
    picture.classList.toggle("pt-dragging", value);
    caption.setAttribute("aria-busy", value); // a screen reader hears only where the drag ends
  }

  let shown = null;
  function show() {
    const { svg, text } = model.get("frame");
    if (svg !== shown) {
      picture.innerHTML = shown = svg;
      caption.textContent = text;
    }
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
