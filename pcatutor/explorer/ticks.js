// A list of check boxes. Their names are set as text, so that nothing in them is typeset or run.

function render({ model, el }) {
  el.innerHTML = `<fieldset class="pt-ticks tex2jax_ignore mathjax_ignore"><legend>Columns to analyse, with their smallest and largest values</legend>
    <button class="jupyter-button widget-button">Tick all</button>
    <button class="jupyter-button widget-button">Untick all</button><div></div></fieldset>`;
  const [, all, none, list] = el.firstChild.children;
  let boxes = [];

  function save(wanted) {
    model.set("value", boxes.flatMap((box, place) => (wanted(box) ? [place] : [])));
    model.save_changes();
  }
  function tick() {
    const ticked = new Set(model.get("value"));
    boxes.forEach((box, place) => (box.checked = ticked.has(place)));
  }
  function build() {
    list.replaceChildren();
    boxes = model.get("names").map((name, place) => {
      const box = Object.assign(document.createElement("input"), { type: "checkbox" });
      const item = list.appendChild(document.createElement("span"));
      item.style.cssText = "display: flex; align-items: center; gap: 4px";
      item.appendChild(document.createElement("label")).append(box, name);
      item.append(`(${model.get("ranges")[place]})`);
      return box;
    });
    tick();
  }

  list.addEventListener("change", () => save((box) => box.checked));
  all.addEventListener("click", () => save(() => true));
  none.addEventListener("click", () => save(() => false));
  model.on("change:names", build);
  model.on("change:ranges", build);
  model.on("change:value", tick);
  build();
}

export default { render };
