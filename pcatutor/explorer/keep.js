// Asks the course's extension to put the Python into a new cell. Where nothing answers, it is copied instead.

function render({ model, el }) {
  el.innerHTML = '<button class="jupyter-widgets jupyter-button widget-button"></button> <span role="status"></span>';
  const [button, status] = el.children;
  button.textContent = model.get("label");

  let asked = false; // every view of the widget hears the reply; only the clicked one acts
  button.addEventListener("click", () => {
    [asked, status.textContent] = [true, ""];
    model.send({});
  });
  model.on("msg:custom", async (_, [bytes] = []) => {
    if (!asked || !bytes) return;
    asked = false;
    const detail = new TextDecoder().decode(bytes);
    if (!el.dispatchEvent(new CustomEvent("pcatutor-keep", { detail, bubbles: true, cancelable: true }))) return;
    try {
      await navigator.clipboard.writeText(detail);
      status.textContent = "The Python is copied. Paste it into a new cell, and run it.";
    } catch {
      status.textContent = "Copy the Python below into a new cell, and run it.";
    }
  });
}

export default { render };
