function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.textContent = model.get("label");
  el.append(button);

  let asked = false; // every view of the widget hears the reply; only the clicked one saves it
  button.addEventListener("click", () => {
    asked = true;
    button.textContent = `${model.get("label")}…`; // a report can take some seconds
    model.send({});
  });
  model.on("msg:custom", ({ filename }, buffers) => {
    if (!asked) return;
    asked = false;
    button.textContent = model.get("label");
    if (!filename) return;
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

export default { render };
