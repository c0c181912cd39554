// Runs inside the page, because timing through Playwright would add its own delay.
(() => {
  const frame = () => new Promise(requestAnimationFrame);
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));

  function changes(picture) {
    if (picture.changes === undefined) {
      picture.changes = 0;
      new MutationObserver(() => picture.changes++).observe(picture, { subtree: true, childList: true, attributeFilter: ["d", "points", "href", "x", "y", "cx", "cy"] });
    }
    return picture.changes;
  }

  // What is on screen, as something that changes with each new picture.
  const LOOKS = {
    ours: (cell) => changes(cell.querySelector(".pt-picture")),
    interact: (cell) => [...cell.querySelectorAll("img")].find((image) => image.complete)?.src,
    // The last mark to be sent: its picture is not whole before that one has moved.
    bqplot: (cell) => [...cell.querySelectorAll(".object_grp")].at(-1)?.getAttribute("transform"),
  };

  let box;
  function point(cell, type, [across, down]) {
    const area = cell.querySelector(".draggable");
    if (type === "pointerdown") box = area.getBoundingClientRect();
    const place = { clientX: box.left + across * box.width, clientY: box.top + down * box.height };
    area.dispatchEvent(new PointerEvent(type, { ...place, bubbles: true }));
  }
  const round = (step) => [0.5 + 0.35 * Math.cos(step), 0.5 - 0.35 * Math.sin(step)];

  // The median time from an input to the first animation frame that holds the new picture.
  async function latency(cell, kind, by, count) {
    const times = [];
    if (by === "drag") point(cell, "pointerdown", round(0));
    await pause(200);
    for (let step = 1; times.length < count && step < 3 * count; step++) {
      await frame();
      const [before, start] = [LOOKS[kind](cell), performance.now()];
      if (by === "drag") point(cell, "pointermove", round(step * 2.4));
      else {
        const key = step % 2 ? "ArrowRight" : "ArrowLeft";
        cell.querySelector("[role=slider]").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
      const changed = () => ![before, undefined].includes(LOOKS[kind](cell));
      while (!changed() && performance.now() - start < (kind === "ours" ? 300 : 3000)) await frame();
      if (changed()) times.push(performance.now() - start);
      await pause(60);
    }
    if (by === "drag") point(cell, "pointerup", round(0));
    return times.sort((a, b) => a - b)[times.length >> 1];
  }

  // A one-second drag of 60 steps: the frames shown, and how long after the last input the picture settles.
  async function sweep(cell, roundTrip) {
    const send = WebSocket.prototype.send;
    if (roundTrip) WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), roundTrip); };
    point(cell, "pointerdown", round(0));
    await pause(500);
    let [shown, frames, lastInput, lastChange] = [LOOKS.ours(cell), 0, 0, 0];
    const start = performance.now();
    for (let step = 0; performance.now() - start < 2500; ) {
      await frame();
      if (shown !== (shown = LOOKS.ours(cell))) [frames, lastChange] = [frames + 1, performance.now()];
      // Inputs keep to the clock, so a slow page cannot stretch the second.
      while (step < 60 && step <= (performance.now() - start) * 0.06) {
        point(cell, "pointermove", round(++step * 0.05));
        lastInput = performance.now();
      }
    }
    point(cell, "pointerup", round(3));
    WebSocket.prototype.send = send;
    return { frames, settled: lastChange - lastInput };
  }

  // The median time from a key in the marking view to the first frame that holds the kernel's reply.
  async function keyLatency(view, key, count) {
    const times = [];
    while (times.length < count) {
      await pause(150);
      await frame();
      const [before, start] = [view.textContent, performance.now()];
      view.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      while (view.textContent === before) await frame();
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[count >> 1];
  }

  window.paint = { latency, sweep, keyLatency };
})();
