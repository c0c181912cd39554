// Changes a notebook's outputs between still and live, and leaves the reader where they are.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const OUTPUTS = ["execute_result", "display_data", "stream", "error"];
const SETTLING = 1500; // ms that a widget may take to reach its height

export const sourceOf = (cell) => cell.model.sharedModel.getSource();
export const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code" && sourceOf(cell).trim());

// Keeps the first cell in view at its place while the cells above it change height. Not every browser does.
function holdPlace(notebook) {
  const scroller = notebook.outerNode;
  let anchor, top;
  function note() {
    const edge = scroller.getBoundingClientRect().top;
    anchor = notebook.widgets.find(({ node }) => node.isConnected && node.getBoundingClientRect().top >= edge - 1)?.node;
    top = anchor?.getBoundingClientRect().top;
  }
  const heights = new ResizeObserver(() => anchor && scroller.scrollBy(0, anchor.getBoundingClientRect().top - top));
  note();
  heights.observe(notebook.viewportNode);
  scroller.addEventListener("scroll", note);
  return () => setTimeout(() => (heights.disconnect(), scroller.removeEventListener("scroll", note)), 2 * SETTLING);
}

function replaceOutputs(cell, outputs) {
  const area = cell.outputArea.node;
  area.style.minHeight = `${area.offsetHeight}px`;
  setTimeout(() => (area.style.minHeight = ""), SETTLING);
  cell.model.outputs.fromJSON(outputs);
}

// A widget dies with its kernel. In its place goes the picture or question that the cell shipped with, or its own text.
export function showStills(panel, shippedCells) {
  const letGo = holdPlace(panel.content);
  for (const cell of codeCells(panel)) {
    const outputs = cell.model.outputs.toJSON();
    if (!outputs.some((output) => output.data?.[WIDGET_VIEW])) continue;
    for (const output of outputs) delete output.data?.[WIDGET_VIEW];
    replaceOutputs(cell, shippedCells.find(({ source }) => source === sourceOf(cell))?.outputs ?? outputs);
  }
  letGo();
}

// Jupyter's own way of running empties every cell first. Here each keeps its still until the live output is whole.
export function runQuietly(panel, kernel) {
  const letGo = holdPlace(panel.content);
  const runs = codeCells(panel).map((cell) => {
    const [future, outputs] = [kernel.requestExecute({ code: sourceOf(cell), allow_stdin: false }), []];
    future.onIOPub = ({ header: { msg_type }, content: { transient, ...content } }) => {
      if (OUTPUTS.includes(msg_type)) outputs.push({ ...content, output_type: msg_type });
    };
    const show = ({ content }) => {
      if (cell.isDisposed || content.status === "aborted" || cell.model.executionState === "running") return;
      cell.model.trusted = true;
      cell.model.executionCount = content.execution_count;
      replaceOutputs(cell, outputs);
    };
    return future.done.then(show); // it fails if the kernel stops, and the still then stays
  });
  Promise.allSettled(runs).then(letGo);
}
