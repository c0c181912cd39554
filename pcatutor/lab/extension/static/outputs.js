// Changes a notebook's outputs between still and live, and leaves the reader where they are.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const OUTPUTS = ["execute_result", "display_data", "stream", "error"];
const SETTLING = 1500; // ms that a widget may take to reach its height

export const sourceOf = (cell) => cell.model.sharedModel.getSource();
export const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code" && sourceOf(cell).trim());

const holds = new WeakMap();

// Keeps the first prose in view at its place while the cells above it change height. Not every browser does.
function startHolding(notebook) {
  const scroller = notebook.outerNode;
  const depthOf = (node) => node.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  let anchor, depth, scrolled;
  function choose() {
    const top = scroller.scrollTop;
    const reachesView = ({ node }) => node.offsetParent && depthOf(node) + node.offsetHeight > top;
    const inView = notebook.widgets.filter((cell) => reachesView(cell) && depthOf(cell.node) < top + scroller.clientHeight);
    return top ? (inView.find(({ model }) => model.type === "markdown") ?? inView[0])?.node : null;
  }
  function keep() {
    const readerHasScrolled = scroller.scrollTop !== scrolled;
    if (anchor?.offsetParent) scroller.scrollTop += Math.round(depthOf(anchor) - depth);
    if (readerHasScrolled) anchor = choose();
    [depth, scrolled] = [anchor && depthOf(anchor), scroller.scrollTop];
  }
  const heights = new ResizeObserver(keep);
  scroller.style.overflowAnchor = "none"; // or a browser that does would move it twice
  scroller.addEventListener("scroll", keep);
  heights.observe(notebook.viewportNode);
  keep();
  return () => {
    heights.disconnect();
    scroller.removeEventListener("scroll", keep);
    scroller.style.overflowAnchor = "";
  };
}

function holdPlace(notebook) {
  const hold = holds.get(notebook) ?? { stop: startHolding(notebook) };
  clearTimeout(hold.timer);
  hold.timer = setTimeout(() => (hold.stop(), holds.delete(notebook)), 2 * SETTLING);
  holds.set(notebook, hold);
}

function replaceOutputs(panel, cell, outputs) {
  holdPlace(panel.content);
  const minHeight = `${cell.node.offsetHeight}px`; // or the cell would fold up until its new output is drawn
  cell.node.animate({ minHeight: [minHeight, minHeight] }, SETTLING);
  cell.model.outputs.fromJSON(outputs);
}

// A widget dies with its kernel. In its place goes the picture or question that the cell shipped with, or its own text.
export function showStills(panel, shippedCells) {
  for (const cell of codeCells(panel)) {
    const outputs = cell.model.outputs.toJSON();
    if (!outputs.some((output) => output.data?.[WIDGET_VIEW])) continue;
    for (const output of outputs) delete output.data?.[WIDGET_VIEW];
    replaceOutputs(panel, cell, shippedCells.find(({ source }) => source === sourceOf(cell))?.outputs ?? outputs);
  }
}

// Jupyter's own way of running empties every cell first. Here each keeps its still until the live output is whole.
export function runQuietly(panel, kernel) {
  for (const cell of codeCells(panel)) {
    const [future, outputs] = [kernel.requestExecute({ code: sourceOf(cell), allow_stdin: false }), []];
    future.onIOPub = ({ header: { msg_type }, content: { transient, ...content } }) => {
      if (OUTPUTS.includes(msg_type)) outputs.push({ ...content, output_type: msg_type });
    };
    const show = ({ content }) => {
      if (cell.isDisposed || content.status === "aborted" || cell.model.executionState === "running") return;
      cell.model.trusted = true;
      cell.model.executionCount = content.execution_count;
      replaceOutputs(panel, cell, outputs);
    };
    future.done.then(show, () => {}); // it fails if the kernel stops, and the still then stays
  }
}
