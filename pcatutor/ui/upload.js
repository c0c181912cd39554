// Sends a file in pieces, each when the kernel asks for it. Jupyter drops the connection on a message over 10 MB.
const PIECE = 2 ** 21;

function render({ model, el }) {
  el.innerHTML = '<button class="jupyter-widgets jupyter-button widget-button"></button><input type="file" hidden>';
  const [button, picker] = el.children;
  button.textContent = model.get("label");
  let file = null;
  let upload = null;

  button.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (!picker.files.length) return;
    [file] = picker.files;
    picker.value = ""; // so that the same file can be chosen again once it is corrected
    upload = String(Math.random());
    model.send({ upload, name: file.name, size: file.size });
  });
  model.on("msg:custom", async (asked) => {
    if (asked.upload !== upload) return;
    try {
      const piece = await file.slice(asked.start, asked.start + PIECE).arrayBuffer();
      model.send({ upload: asked.upload }, undefined, [piece]);
    } catch (error) {
      model.send({ upload: asked.upload, error: error.message });
    }
  });
}

export default { render };
